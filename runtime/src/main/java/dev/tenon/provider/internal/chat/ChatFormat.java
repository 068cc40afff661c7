package dev.tenon.provider.internal.chat;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.provider.internal.Settings;
import dev.tenon.provider.internal.Transcript;
import dev.tenon.provider.internal.WireFormat;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.internal.schema.DerivedSchema;
import dev.tenon.provider.internal.schema.OpenAiSchemas;
import dev.tenon.provider.internal.schema.PropertyNames;
import dev.tenon.provider.internal.schema.SchemaDialect;
import dev.tenon.tool.ToolSpec;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** OpenAI Chat Completions. */
public final class ChatFormat implements WireFormat {
  private static final int LONGEST_OPENAI_ID = 40;
  private static final int MISTRAL_ID_LENGTH = 9;
  private static final Pattern TAG = Pattern.compile("</?\\w++>");

  private final String provider;
  private final String dataFormat;
  private final Set<Quirk> quirks;
  private final Settings settings;
  private final ChatMessages messages;

  public ChatFormat(String provider, Set<Quirk> quirks, Settings settings) {
    // One server's extra fields are another's bad request, so each has a format of its own.
    this.dataFormat = "chat-completions/" + provider;
    this.provider = provider;
    this.quirks = quirks;
    this.settings = settings;
    this.messages = new ChatMessages(quirks, settings.model());
  }

  @Override
  public String dataFormat() {
    return dataFormat;
  }

  @Override
  public Set<String> conversationFields() {
    return Set.of("messages");
  }

  @Override
  public boolean takesCallId(String id) {
    if (quirks.contains(Quirk.NINE_CHARACTER_IDS)) {
      return id.length() == MISTRAL_ID_LENGTH
          && id.chars().allMatch(c -> c < 128 && Character.isLetterOrDigit(c));
    }
    return !quirks.contains(Quirk.OPENAI_RULES) || id.length() <= LONGEST_OPENAI_ID;
  }

  @Override
  public ArrayNode tools(List<ToolSpec> tools, Predicate<ToolSpec> mayBeStrict) {
    ArrayNode all = Json.array();
    for (ToolSpec tool : tools) {
      DerivedSchema parameters = parameters(tool, mayBeStrict);
      ObjectNode function = all.addObject().put("type", "function").putObject("function");
      function.put("name", tool.name()).put("description", tool.description());
      function.set("parameters", parameters.json());
      if (parameters.strict()) {
        function.put("strict", true);
      }
    }
    return all;
  }

  private DerivedSchema parameters(ToolSpec tool, Predicate<ToolSpec> mayBeStrict) {
    if (quirks.contains(Quirk.OPENAI_RULES)) {
      return OpenAiSchemas.parameters(tool, mayBeStrict);
    }
    JsonNode neutral = Json.parse(tool.inputSchema());
    return quirks.contains(Quirk.DROPS_TOOL_CONSTRAINTS)
        ? SchemaDialect.BARE.deriveOrKeep(neutral)
        : loose(neutral);
  }

  @Override
  public Optional<DerivedSchema> replySchema(JsonNode neutral, boolean besideTools) {
    if (quirks.contains(Quirk.OPENAI_RULES)) {
      return OpenAiSchemas.reply(neutral);
    }
    // Other servers hold all of the output to the schema, which leaves no way to call a tool.
    return besideTools ? Optional.empty() : Optional.of(loose(neutral));
  }

  private DerivedSchema loose(JsonNode neutral) {
    return quirks.contains(Quirk.GRAMMARS)
        ? SchemaDialect.GRAMMAR.deriveOrKeep(neutral)
        : new DerivedSchema(neutral, false);
  }

  @Override
  public ObjectNode options(
      @Nullable DerivedSchema replySchema, boolean hasTools, boolean streaming) {
    boolean mistral = quirks.contains(Quirk.MISTRAL_RULES);
    String outputField =
        quirks.contains(Quirk.COMPLETION_TOKENS) ? "max_completion_tokens" : "max_tokens";
    ObjectNode options = Json.object().put("model", settings.model());
    options.setAll(settings.sampling("top_p", outputField, mistral ? "random_seed" : "seed"));
    if (streaming) {
      options.put("stream", true);
      if (!quirks.contains(Quirk.NO_STREAM_OPTIONS)) {
        options.putObject("stream_options").put("include_usage", true);
      }
    }
    if (hasTools) {
      if (!quirks.contains(Quirk.NO_TOOL_CHOICE)) {
        options.put("tool_choice", "auto"); // The default, but NIM wants it said.
      }
      if (quirks.contains(Quirk.PARALLEL_ON_REQUEST)) {
        options.put("parallel_tool_calls", true);
      }
    }
    if (replySchema != null) {
      ObjectNode format =
          options.putObject("response_format").put("type", "json_schema").putObject("json_schema");
      format.put("name", "reply").set("schema", replySchema.json());
      if (replySchema.strict() || mistral) {
        format.put("strict", true);
      }
    }
    return options;
  }

  @Override
  public void writeConversation(Transcript conversation, JsonGenerator out) throws IOException {
    messages.write(conversation, out);
  }

  @Override
  public ReplyReader reader(Transcript conversation, Consumer<String> onText) {
    // A prompt that has tags of its own may ask for <thought>, and its writer then reads that.
    boolean hasTags = TAG.matcher(conversation.opening()).find();
    return new ChatReader(dataFormat, hasTags ? ThinkBlocks.OF_TEMPLATES : ThinkBlocks.ALL, onText);
  }

  @Override
  public @Nullable Pattern parameterNames() {
    return quirks.contains(Quirk.PLAIN_PARAMETERS) ? PropertyNames.PLAIN : null;
  }

  @Override
  public Optional<WireFormat> avoiding(String error) {
    return Quirk.shownBy(error)
        .filter(quirk -> !quirks.contains(quirk))
        .findFirst()
        .map(this::toggling);
  }

  @Override
  public Optional<WireFormat> otherWay(Transcript conversation) {
    return messages.hasCallsWithoutText(conversation)
        ? Optional.of(toggling(Quirk.NULL_BESIDE_CALLS))
        : Optional.empty();
  }

  private WireFormat toggling(Quirk quirk) {
    Set<Quirk> others = new HashSet<>(quirks);
    if (!others.remove(quirk)) {
      others.add(quirk);
    }
    return new ChatFormat(provider, others, settings);
  }
}
