package dev.tenon.provider.internal.gemini;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.provider.internal.Settings;
import dev.tenon.provider.internal.Transcript;
import dev.tenon.provider.internal.WireFormat;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.internal.schema.DerivedSchema;
import dev.tenon.provider.internal.schema.PropertyNames;
import dev.tenon.provider.internal.schema.SchemaDialect;
import dev.tenon.tool.ToolSpec;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gemini generateContent. The model's name, and whether to stream, are in the URL. */
public final class GeminiFormat implements WireFormat {
  static final String DATA_FORMAT = "gemini";

  private final Settings settings;

  public GeminiFormat(Settings settings) {
    this.settings = settings;
  }

  @Override
  public String dataFormat() {
    return DATA_FORMAT;
  }

  @Override
  public Set<String> conversationFields() {
    return Set.of("contents", "systemInstruction");
  }

  @Override
  public boolean takesCallId(String id) {
    return true;
  }

  @Override
  public ArrayNode tools(List<ToolSpec> tools, Predicate<ToolSpec> mayBeStrict) {
    ArrayNode all = Json.array();
    ArrayNode declarations = all.addObject().putArray("functionDeclarations");
    for (ToolSpec tool : tools) {
      declarations
          .addObject()
          .put("name", tool.name())
          .put("description", tool.description())
          .set(
              "parametersJsonSchema",
              SchemaDialect.GEMINI.deriveOrKeep(Json.parse(tool.inputSchema())).json());
    }
    return all;
  }

  @Override
  public Optional<DerivedSchema> replySchema(JsonNode neutral, boolean besideTools) {
    return Optional.of(SchemaDialect.GEMINI.deriveOrKeep(neutral));
  }

  @Override
  public ObjectNode options(
      @Nullable DerivedSchema replySchema, boolean hasTools, boolean streaming) {
    ObjectNode config = settings.sampling("topP", "maxOutputTokens", "seed");
    if (replySchema != null) {
      config
          .put("responseMimeType", "application/json")
          .set("responseJsonSchema", replySchema.json());
    }
    ObjectNode options = Json.object();
    if (!config.isEmpty()) {
      options.set("generationConfig", config);
    }
    return options;
  }

  @Override
  public void writeConversation(Transcript conversation, JsonGenerator out) throws IOException {
    GeminiContents.write(conversation, out);
  }

  @Override
  public ReplyReader reader(Transcript conversation, Consumer<String> onText) {
    return new GeminiReader(onText);
  }

  @Override
  public Pattern parameterNames() {
    return PropertyNames.IDENTIFIERS;
  }

  @Override
  public boolean blamesProviderData(String error) {
    return error.contains("thought signature") || error.contains("thought_signature");
  }
}
