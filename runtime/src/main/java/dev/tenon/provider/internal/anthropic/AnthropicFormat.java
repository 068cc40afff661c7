package dev.tenon.provider.internal.anthropic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.model.ChatCall;
import dev.tenon.model.Message;
import dev.tenon.provider.internal.Settings;
import dev.tenon.provider.internal.WireFormat;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.spi.MediaSupport;
import dev.tenon.provider.spi.RenamedTools;
import dev.tenon.provider.spi.SchemaDialect;
import dev.tenon.provider.spi.SchemaDialect.DerivedSchema;
import dev.tenon.provider.spi.Transcript;
import dev.tenon.provider.spi.Transcript.Call;
import dev.tenon.provider.spi.Transcript.ModelTurn;
import dev.tenon.provider.spi.Transcript.Result;
import dev.tenon.provider.spi.Transcript.Turn;
import dev.tenon.provider.spi.Transcript.UserTurn;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Anthropic Messages, with cache marks on the tools, the system text and the end. */
public final class AnthropicFormat extends WireFormat {
  static final String DATA_FORMAT = "anthropic-messages";
  private static final int MOST_STRICT_TOOLS = 20;
  private static final int DEFAULT_OUTPUT_TOKENS = 16_384;
  private static final MediaSupport MEDIA =
      MediaSupport.of("image/", "application/pdf").alsoInResults();

  public AnthropicFormat(Settings settings) {
    super(settings, DATA_FORMAT, Transcript.PLAIN_ID, RenamedTools.PLAIN, MEDIA);
    settings.requireNoSeed("Anthropic", "Leave it out.");
  }

  /** Tools are strict, in their order, for as long as the limits on a request allow. */
  @Override
  protected ArrayNode tools(List<ToolSpec> tools, Predicate<ToolSpec> mayBeStrict) {
    ArrayNode all = Json.array();
    List<JsonNode> strict = new ArrayList<>();
    for (ToolSpec tool : tools) {
      JsonNode neutral = Json.parse(tool.inputSchema());
      ObjectNode entry =
          all.addObject().put("name", tool.name()).put("description", tool.description());
      entry.set("input_schema", neutral);
      if (strict.size() < MOST_STRICT_TOOLS && mayBeStrict.test(tool)) {
        Optional<JsonNode> schema = SchemaDialect.ANTHROPIC_STRICT.deriveBeside(neutral, strict);
        schema.ifPresent(strict::add);
        schema.ifPresent(it -> entry.put("strict", true).set("input_schema", it));
      }
    }
    markForCache(all);
    return all;
  }

  @Override
  protected Optional<DerivedSchema> replySchema(JsonNode neutral, boolean besideTools) {
    return Optional.of(SchemaDialect.ANTHROPIC_STRICT.deriveOrKeep(neutral))
        .filter(DerivedSchema::strict);
  }

  @Override
  protected ObjectNode options(
      @Nullable DerivedSchema replySchema, boolean hasTools, boolean streaming) {
    // The limit is required, and must exceed any budget for thinking.
    long thinking = settings.bodyFields().path("thinking").path("budget_tokens").asLong();
    ObjectNode options = Json.object().put("model", settings.model());
    options.put("max_tokens", DEFAULT_OUTPUT_TOKENS + thinking);
    options.setAll(settings.sampling("top_p", "max_tokens", "seed"));
    if (streaming) {
      options.put("stream", true);
    }
    if (replySchema != null) {
      ObjectNode format = options.putObject("output_config").putObject("format");
      format.put("type", "json_schema").set("schema", replySchema.json());
    }
    return options;
  }

  @Override
  protected ObjectNode conversation(String system, List<Turn> turns) {
    ObjectNode fields = Json.object();
    if (!system.isBlank()) {
      markForCache(fields.putArray("system").add(text(system)));
    }
    ArrayNode messages = fields.putArray("messages");
    for (Turn turn : turns) {
      if (turn instanceof ModelTurn own) {
        messages.addObject().put("role", "assistant").set("content", blocks(own));
      } else if (turn instanceof UserTurn user) {
        ArrayNode blocks = blocks(user);
        messages.addObject().put("role", "user").set("content", blocks);
        if (messages.size() == turns.size()) {
          markForCache(blocks);
        }
      }
    }
    return fields;
  }

  /** Marks the last of the blocks, unless the user has taken charge of caching. */
  private void markForCache(ArrayNode blocks) {
    if (!settings.bodyFields().has("cache_control")) {
      blocks.get(blocks.size() - 1).withObjectProperty("cache_control").put("type", "ephemeral");
    }
  }

  private static ArrayNode blocks(UserTurn turn) {
    ArrayNode blocks = Json.array();
    for (Result result : turn.results()) {
      ObjectNode block = blocks.addObject().put("type", "tool_result");
      block.put("tool_use_id", result.call().id()).put("content", orPlaceholder(result.text()));
      if (!result.media().isEmpty()) {
        ArrayNode content = block.putArray("content").add(text(result.text()));
        result.media().forEach(file -> content.add(block(file)));
      }
      if (result.isError()) {
        block.put("is_error", true);
      }
    }
    turn.texts().forEach(said -> blocks.add(text(orPlaceholder(said))));
    turn.media().forEach(file -> blocks.add(block(file)));
    return blocks;
  }

  private static ObjectNode block(Media file) {
    ObjectNode source = Json.object().put("type", "base64");
    source.put("media_type", file.mediaType()).put("data", file.base64());
    String type = file.kind() == Media.Kind.IMAGE ? "image" : "document";
    return Json.object().put("type", type).set("source", source);
  }

  private static ArrayNode blocks(ModelTurn turn) {
    List<ObjectNode> blocks =
        ownParts(turn, block -> Nodes.is(block, "tool_use"), AnthropicFormat::fill)
            .orElseGet(() -> foreignBlocks(turn));
    return Json.array()
        .addAll(blocks)
        .removeIf(block -> Nodes.is(block, "text") && Nodes.text(block, "text").isBlank());
  }

  private static List<ObjectNode> foreignBlocks(ModelTurn turn) {
    List<ObjectNode> blocks = new ArrayList<>(List.of(text(turn.text())));
    turn.calls().forEach(call -> blocks.add(fill(Json.object().put("type", "tool_use"), call)));
    return blocks;
  }

  private static ObjectNode fill(ObjectNode block, Call call) {
    return block.put("id", call.id()).put("name", call.name()).set("input", call.input());
  }

  private static ObjectNode text(String text) {
    return Json.object().put("type", "text").put("text", text);
  }

  @Override
  protected ReplyReader reader(List<Message> messages, ChatCall call) {
    return new AnthropicReader(call);
  }

  @Override
  protected boolean takesPausedReplyBack() {
    return true;
  }

  @Override
  protected boolean blamesProviderData(String error) {
    return error.contains("bound to a different conversation")
        || (error.contains("signature") && error.contains("thinking"));
  }
}
