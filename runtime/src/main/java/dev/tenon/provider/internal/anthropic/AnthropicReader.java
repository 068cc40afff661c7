package dev.tenon.provider.internal.anthropic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.model.ChatCall;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import dev.tenon.provider.internal.Fragments;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.spi.Calls;
import dev.tenon.provider.spi.Endings;
import dev.tenon.provider.spi.ServerErrors;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads an Anthropic reply. A stream's blocks are rebuilt as a whole reply would have them. */
final class AnthropicReader extends ReplyReader {
  private static final String PARTIAL_JSON = "partial_json";

  private final List<Fragments> blocks = new ArrayList<>();
  private final Map<Integer, Fragments> byIndex = new HashMap<>();
  private final ObjectNode counts = Json.object();
  private String stopReason = "";
  private String stopDetails = "";
  private boolean ended;

  AnthropicReader(ChatCall call) {
    super(call);
  }

  @Override
  protected void body(JsonNode body) {
    if (!body.path("content").isArray()) {
      throw notAReply(body);
    }
    count(body.path("usage"));
    noteStop(body);
    body.path("content").forEach(block -> start(blocks.size(), block));
    ended = true;
  }

  @Override
  protected boolean event(JsonNode event) {
    ServerErrors.check(event);
    switch (Nodes.text(event, "type")) {
      case "message_start" -> count(event.path("message").path("usage"));
      case "content_block_start" -> start(event.path("index").asInt(), event.path("content_block"));
      case "content_block_delta" -> extend(event);
      case "message_delta" -> {
        count(event.path("usage"));
        noteStop(event.path("delta"));
      }
      case "message_stop" -> ended = true;
      default -> {}
    }
    return ended;
  }

  private void noteStop(JsonNode message) {
    if (!Nodes.text(message, "stop_reason").isEmpty()) {
      stopReason = Nodes.text(message, "stop_reason");
      JsonNode details = message.path("stop_details");
      String category = Nodes.text(details, "category");
      stopDetails =
          Nodes.text(details, "explanation") + (category.isEmpty() ? "" : " (" + category + ")");
    }
  }

  /** A block that takes another's index is more of that one only if it has its id and name too. */
  private void start(int index, JsonNode block) {
    Fragments earlier = byIndex.get(index);
    if (earlier != null
        && !Nodes.text(block, "id").isEmpty()
        && block.path("id").equals(earlier.get("id"))
        && block.path("name").equals(earlier.get("name"))) {
      earlier.append(PARTIAL_JSON, inputOf(block));
      return;
    }
    Fragments started = new Fragments(block);
    byIndex.put(index, started);
    blocks.add(started);
    addText(started, block);
  }

  /** A stream opens a block with an empty input, which says nothing. */
  private static String inputOf(JsonNode block) {
    String input = Calls.arguments(block.path("input"));
    return input.equals("{}") ? "" : input;
  }

  private void addText(Fragments block, JsonNode piece) {
    if (block.get("type").asText().equals("text")) {
      say(Nodes.text(piece, "text"));
    }
  }

  private void extend(JsonNode event) {
    Fragments block = byIndex.get(event.path("index").asInt());
    if (block == null) {
      throw notAReply(event);
    }
    JsonNode delta = event.path("delta");
    for (String field : List.of("text", "thinking", "signature", PARTIAL_JSON)) {
      block.append(field, Nodes.text(delta, field));
    }
    addText(block, delta);
  }

  /** Later counts replace earlier ones. */
  private void count(JsonNode usage) {
    counts.setAll(Nodes.copy(usage).removeNulls());
  }

  @Override
  protected Message reply() {
    if (!ended) {
      throw Endings.early();
    }
    if (sequel() == null) {
      Endings.check(stopReason, stopDetails.isBlank() ? stopReason : stopDetails);
    }
    List<ToolCall> calls = new ArrayList<>();
    ArrayNode content = Json.array();
    for (Fragments fragments : blocks) {
      ObjectNode block = fragments.joined();
      String streamed = Nodes.text(block, PARTIAL_JSON);
      block.remove(PARTIAL_JSON);
      if (Nodes.is(block, "tool_use")) {
        String arguments = inputOf(block) + streamed;
        calls.add(Calls.of(Nodes.text(block, "id"), Nodes.text(block, "name"), arguments));
      } else {
        Json.tryParse(streamed).ifPresent(input -> block.set("input", input));
      }
      content.add(block);
    }
    return message(said(), calls, AnthropicFormat.DATA_FORMAT, content);
  }

  @Override
  protected @Nullable ObjectNode sequel() {
    return stopReason.equals("pause_turn") ? Json.object() : null;
  }

  @Override
  protected Usage usage() {
    long cached = counts.path("cache_read_input_tokens").asLong();
    long written = counts.path("cache_creation_input_tokens").asLong();
    long input = counts.path("input_tokens").asLong() + written + cached;
    return Usage.of(input, counts.path("output_tokens").asLong())
        .withCachedTokens(cached)
        .withCacheWriteTokens(written)
        .withReasoningTokens(counts.path("output_tokens_details").path("thinking_tokens").asLong());
  }
}
