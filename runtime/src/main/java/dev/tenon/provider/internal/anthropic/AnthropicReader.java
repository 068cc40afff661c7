package dev.tenon.provider.internal.anthropic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.ProviderData;
import dev.tenon.model.Usage;
import dev.tenon.provider.internal.Calls;
import dev.tenon.provider.internal.Fragments;
import dev.tenon.provider.internal.Nodes;
import dev.tenon.provider.internal.http.Fault;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.internal.http.ServerErrors;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads an Anthropic reply. A stream's blocks are rebuilt as a whole reply would have them. */
final class AnthropicReader implements ReplyReader {
  private static final String PARTIAL_JSON = "partial_json";

  private final Consumer<String> onText;
  private final StringBuilder text = new StringBuilder();
  private final List<Fragments> blocks = new ArrayList<>();
  private final Map<Integer, Fragments> byIndex = new HashMap<>();
  private final ObjectNode counts = Json.object();
  private String stopReason = "";
  private String stopDetails = "";
  private boolean ended;

  AnthropicReader(Consumer<String> onText) {
    this.onText = onText;
  }

  @Override
  public void body(JsonNode body) {
    if (!body.path("content").isArray()) {
      throw Fault.notAReply(body);
    }
    count(body.path("usage"));
    noteStop(body);
    body.path("content").forEach(block -> start(blocks.size(), block));
    ended = true;
  }

  @Override
  public boolean event(JsonNode event) {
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
    String input = Nodes.arguments(block.path("input"));
    return input.equals("{}") ? "" : input;
  }

  private void addText(Fragments block, JsonNode piece) {
    if (block.get("type").asText().equals("text")) {
      text.append(Nodes.text(piece, "text"));
      onText.accept(Nodes.text(piece, "text"));
    }
  }

  private void extend(JsonNode event) {
    Fragments block = byIndex.get(event.path("index").asInt());
    if (block == null) {
      throw Fault.notAReply(event);
    }
    JsonNode delta = event.path("delta");
    for (String field : List.of("text", "thinking", "signature", PARTIAL_JSON)) {
      block.append(field, Nodes.text(delta, field));
    }
    addText(block, delta);
  }

  /** Later counts replace earlier ones. */
  private void count(JsonNode usage) {
    for (Map.Entry<String, JsonNode> field : usage.properties()) {
      if (!field.getValue().isNull()) {
        counts.set(field.getKey(), field.getValue());
      }
    }
  }

  @Override
  public ChatReply reply() {
    if (!ended) {
      throw Fault.endedEarly();
    }
    switch (stopReason) {
      case "max_tokens" -> throw Fault.cutOff();
      case "refusal" -> throw Fault.refusal(stopDetails.strip());
      case "model_context_window_exceeded" ->
          throw new Fault(Kind.CONTEXT_LENGTH, "the reply filled the model's context");
      case "schema_enforcement_failed" -> throw Fault.malformedCall(stopReason);
      default -> {}
    }
    List<ToolCall> calls = new ArrayList<>();
    ArrayNode content = Json.array();
    for (Fragments fragments : blocks) {
      ObjectNode block = fragments.joined();
      String streamed = Nodes.text(block, PARTIAL_JSON);
      block.remove(PARTIAL_JSON);
      if (Nodes.text(block, "type").equals("tool_use")) {
        String arguments = inputOf(block) + streamed;
        calls.add(Nodes.call(Nodes.text(block, "id"), Nodes.text(block, "name"), arguments));
      } else {
        Json.tryParse(streamed).ifPresent(input -> block.set("input", input));
      }
      content.add(block);
    }
    ProviderData data = ProviderData.of(AnthropicFormat.DATA_FORMAT, Json.write(content));
    return ChatReply.of(
        Message.assistant(text.toString(), Calls.once(calls)).withProviderData(data), usage());
  }

  @Override
  public @Nullable ObjectNode sequel() {
    return stopReason.equals("pause_turn") ? Json.object() : null;
  }

  @Override
  public Usage usage() {
    long cached = counts.path("cache_read_input_tokens").asLong();
    long written = counts.path("cache_creation_input_tokens").asLong();
    long input = counts.path("input_tokens").asLong() + written + cached;
    return Usage.of(input, counts.path("output_tokens").asLong())
        .withCachedTokens(cached)
        .withCacheWriteTokens(written)
        .withReasoningTokens(counts.path("output_tokens_details").path("thinking_tokens").asLong());
  }
}
