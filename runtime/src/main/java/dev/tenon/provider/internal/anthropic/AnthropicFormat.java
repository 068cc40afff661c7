package dev.tenon.provider.internal.anthropic;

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
import dev.tenon.provider.internal.schema.PropertyNames;
import dev.tenon.provider.internal.schema.SchemaDialect;
import dev.tenon.provider.internal.schema.SchemaSize;
import dev.tenon.tool.ToolSpec;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Anthropic Messages. */
public final class AnthropicFormat implements WireFormat {
  static final String DATA_FORMAT = "anthropic-messages";

  private static final int MOST_STRICT_TOOLS = 20;
  private static final int DEFAULT_OUTPUT_TOKENS = 16_384;

  private final Settings settings;
  private final boolean marksCache;

  public AnthropicFormat(Settings settings) {
    settings.requireNoSeed("Anthropic", "Leave it out.");
    this.settings = settings;
    this.marksCache = !settings.bodyFields().has("cache_control");
  }

  @Override
  public String dataFormat() {
    return DATA_FORMAT;
  }

  @Override
  public Set<String> conversationFields() {
    return Set.of("messages", "system");
  }

  @Override
  public boolean takesCallId(String id) {
    return Identifiers.isPlain(id);
  }

  /** Tools are strict, in their order, for as long as the limits on a request allow. */
  @Override
  public ArrayNode tools(List<ToolSpec> tools, Predicate<ToolSpec> mayBeStrict) {
    ArrayNode all = Json.array();
    int strictTools = 0;
    int optionals = 0;
    int unions = 0;
    for (ToolSpec tool : tools) {
      JsonNode neutral = Json.parse(tool.inputSchema());
      ObjectNode entry =
          all.addObject().put("name", tool.name()).put("description", tool.description());
      entry.set("input_schema", neutral);
      Optional<JsonNode> strict =
          strictTools < MOST_STRICT_TOOLS && mayBeStrict.test(tool)
              ? SchemaDialect.ANTHROPIC_STRICT.derive(neutral)
              : Optional.empty();
      if (strict.isPresent()) {
        SchemaSize size = SchemaSize.of(strict.get());
        if (optionals + size.optionals() <= SchemaSize.MOST_OPTIONALS
            && unions + size.unions() <= SchemaSize.MOST_UNIONS) {
          strictTools++;
          optionals += size.optionals();
          unions += size.unions();
          entry.put("strict", true).set("input_schema", strict.get());
        }
      }
      if (marksCache && all.size() == tools.size()) {
        AnthropicMessages.markForCache(entry);
      }
    }
    return all;
  }

  @Override
  public Optional<DerivedSchema> replySchema(JsonNode neutral, boolean besideTools) {
    return SchemaDialect.ANTHROPIC_STRICT
        .derive(neutral)
        .map(schema -> new DerivedSchema(schema, true));
  }

  @Override
  public ObjectNode options(
      @Nullable DerivedSchema replySchema, boolean hasTools, boolean streaming) {
    // The limit is required, and must exceed any budget for thinking.
    long thinking = settings.bodyFields().path("thinking").path("budget_tokens").asLong();
    ObjectNode options =
        Json.object()
            .put("model", settings.model())
            .put("max_tokens", DEFAULT_OUTPUT_TOKENS + thinking);
    options.setAll(settings.sampling("top_p", "max_tokens", "seed"));
    if (streaming) {
      options.put("stream", true);
    }
    if (replySchema != null) {
      options
          .putObject("output_config")
          .putObject("format")
          .put("type", "json_schema")
          .set("schema", replySchema.json());
    }
    return options;
  }

  @Override
  public void writeConversation(Transcript conversation, JsonGenerator out) throws IOException {
    AnthropicMessages.write(conversation, marksCache, out);
  }

  @Override
  public ReplyReader reader(Transcript conversation, Consumer<String> onText) {
    return new AnthropicReader(onText);
  }

  @Override
  public Pattern parameterNames() {
    return PropertyNames.PLAIN;
  }

  @Override
  public boolean takesPausedReplyBack() {
    return true;
  }

  @Override
  public boolean blamesProviderData(String error) {
    return error.contains("bound to a different conversation")
        || (error.contains("signature") && error.contains("thinking"));
  }
}
