package dev.tenon.provider.internal.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.model.ChatCall;
import dev.tenon.model.Message;
import dev.tenon.model.Message.Role;
import dev.tenon.provider.internal.OpenAiSchemas;
import dev.tenon.provider.internal.Settings;
import dev.tenon.provider.internal.WireFormat;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.spi.MediaSupport;
import dev.tenon.provider.spi.RenamedTools;
import dev.tenon.provider.spi.SchemaDialect;
import dev.tenon.provider.spi.SchemaDialect.DerivedSchema;
import dev.tenon.provider.spi.Transcript;
import dev.tenon.provider.spi.Transcript.Turn;
import dev.tenon.tool.ToolSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** OpenAI Chat Completions. */
public final class ChatFormat extends WireFormat {
  private static final int LONGEST_OPENAI_ID = 40;
  private static final Pattern TAG = Pattern.compile("</?\\w++>");

  private final String provider;
  private final Set<Quirk> quirks;

  public ChatFormat(String provider, Set<Quirk> quirks, Settings settings) {
    // One server's extra fields are another's bad request, so each has a data format of its own.
    super(
        settings,
        "chat-completions/" + provider,
        callIds(quirks),
        quirks.contains(Quirk.PLAIN_PARAMETERS) ? RenamedTools.PLAIN : null,
        MediaSupport.CHAT);
    this.provider = provider;
    this.quirks = new HashSet<>(quirks);
    if (quirks.contains(Quirk.META_TEMPLATES) && Names.fold(settings.model()).contains("llama3")) {
      this.quirks.add(Quirk.ONE_CALL_EACH);
    }
  }

  private static Predicate<String> callIds(Set<Quirk> quirks) {
    return quirks.contains(Quirk.NINE_CHARACTER_IDS)
        ? Transcript.SHORT_ID
        : id -> !quirks.contains(Quirk.OPENAI_RULES) || id.length() <= LONGEST_OPENAI_ID;
  }

  @Override
  protected ArrayNode tools(List<ToolSpec> tools, Predicate<ToolSpec> mayBeStrict) {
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
  protected Optional<DerivedSchema> replySchema(JsonNode neutral, boolean besideTools) {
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
  protected ObjectNode options(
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
    if (hasTools && !quirks.contains(Quirk.NO_TOOL_CHOICE)) {
      options.put("tool_choice", "auto"); // The default, but NIM wants it said.
    }
    if (hasTools && quirks.contains(Quirk.PARALLEL_ON_REQUEST)) {
      options.put("parallel_tool_calls", true);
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
  protected ObjectNode conversation(String system, List<Turn> turns) {
    return Json.object().set("messages", ChatMessages.of(system, turns, quirks));
  }

  @Override
  protected ReplyReader reader(List<Message> messages, ChatCall call) {
    // A prompt that has tags of its own may ask for <thought>, and its writer then reads that.
    boolean hasTags = TAG.matcher(opening(messages)).find();
    return new ChatReader(dataFormat, hasTags ? ThinkBlocks.OF_TEMPLATES : ThinkBlocks.ALL, call);
  }

  /** The system text, or else what is said before the model first speaks. */
  private static CharSequence opening(List<Message> messages) {
    StringBuilder text = new StringBuilder();
    boolean isSystem = true;
    for (Message message : messages) {
      if (message.role() == Role.ASSISTANT
          || (isSystem && message.role() != Role.SYSTEM && !text.isEmpty())) {
        break;
      }
      isSystem &= message.role() == Role.SYSTEM;
      text.append(message.text());
    }
    return text;
  }

  @Override
  protected Optional<WireFormat> avoiding(String error) {
    return Quirk.shownBy(error)
        .filter(quirk -> !quirks.contains(quirk))
        .findFirst()
        .map(this::toggling);
  }

  @Override
  protected Optional<WireFormat> otherWay(List<Message> messages) {
    return messages.stream().anyMatch(this::hasCallsWithoutText)
        ? Optional.of(toggling(Quirk.NULL_BESIDE_CALLS))
        : Optional.empty();
  }

  private boolean hasCallsWithoutText(Message message) {
    int calls = message.toolCalls().size();
    return message.text().isBlank() ? calls > 0 : calls > 1 && quirks.contains(Quirk.ONE_CALL_EACH);
  }

  private WireFormat toggling(Quirk quirk) {
    Set<Quirk> others = new HashSet<>(quirks);
    if (!others.remove(quirk)) {
      others.add(quirk);
    }
    return new ChatFormat(provider, others, settings);
  }
}
