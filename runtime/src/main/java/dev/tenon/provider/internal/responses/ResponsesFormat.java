package dev.tenon.provider.internal.responses;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.provider.internal.Identifiers;
import dev.tenon.provider.internal.Settings;
import dev.tenon.provider.internal.Transcript;
import dev.tenon.provider.internal.WireFormat;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.internal.schema.DerivedSchema;
import dev.tenon.provider.internal.schema.OpenAiSchemas;
import dev.tenon.tool.ToolSpec;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** OpenAI Responses. The conversation is sent whole each time, and nothing is stored there. */
public final class ResponsesFormat implements WireFormat {
  static final String DATA_FORMAT = "openai-responses";

  private final Settings settings;

  public ResponsesFormat(Settings settings) {
    settings.requireNoSeed("OpenAI Responses", "Leave it out, or use the provider openai-chat.");
    this.settings = settings;
  }

  @Override
  public String dataFormat() {
    return DATA_FORMAT;
  }

  @Override
  public Set<String> conversationFields() {
    return Set.of("input", "instructions");
  }

  @Override
  public boolean takesCallId(String id) {
    return Identifiers.isPlain(id);
  }

  @Override
  public ArrayNode tools(List<ToolSpec> tools, Predicate<ToolSpec> mayBeStrict) {
    ArrayNode all = Json.array();
    for (ToolSpec tool : tools) {
      DerivedSchema parameters = OpenAiSchemas.parameters(tool, mayBeStrict);
      all.addObject()
          .put("type", "function")
          .put("name", tool.name())
          .put("description", tool.description())
          .put("strict", parameters.strict()) // Unsaid, it would make optional values required.
          .set("parameters", parameters.json());
    }
    return all;
  }

  @Override
  public Optional<DerivedSchema> replySchema(JsonNode neutral, boolean besideTools) {
    return OpenAiSchemas.reply(neutral);
  }

  @Override
  public ObjectNode options(
      @Nullable DerivedSchema replySchema, boolean hasTools, boolean streaming) {
    ObjectNode options = Json.object().put("model", settings.model()).put("store", false);
    options.setAll(settings.sampling("top_p", "max_output_tokens", "seed"));
    if (mayReason(settings.model())) {
      options.putArray("include").add("reasoning.encrypted_content");
    }
    if (streaming) {
      options.put("stream", true);
    }
    if (replySchema != null) {
      options
          .putObject("text")
          .putObject("format")
          .put("type", "json_schema")
          .put("name", "reply")
          .put("strict", replySchema.strict())
          .set("schema", replySchema.json());
    }
    return options;
  }

  /** Models from before reasoning may refuse to be asked for it. */
  private static boolean mayReason(String model) {
    return !model.contains("gpt-4") && !model.contains("gpt-3") && !model.contains("chat");
  }

  @Override
  public void writeConversation(Transcript conversation, JsonGenerator out) throws IOException {
    ResponsesInput.write(conversation, out);
  }

  @Override
  public ReplyReader reader(Transcript conversation, Consumer<String> onText) {
    return new ResponsesReader(onText);
  }

  @Override
  public boolean blamesProviderData(String error) {
    return error.contains("encrypted content") || error.contains("provided without its required");
  }
}
