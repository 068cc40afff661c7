package dev.tenon.provider.internal.responses;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.ProviderData;
import dev.tenon.model.Usage;
import dev.tenon.provider.internal.Calls;
import dev.tenon.provider.internal.Nodes;
import dev.tenon.provider.internal.http.Fault;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.internal.http.ServerErrors;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads a Responses reply. Deltas only feed the caller; the reply is made of finished items. */
final class ResponsesReader implements ReplyReader {
  private final Consumer<String> onText;
  private final ArrayNode items = Json.array();
  private final Map<Integer, JsonNode> finished = new HashMap<>();
  private final Set<Integer> commentary = new HashSet<>();
  private final Map<Integer, StringBuilder> arguments = new HashMap<>();
  private JsonNode response = MissingNode.getInstance();
  private boolean streamedText;

  ResponsesReader(Consumer<String> onText) {
    this.onText = onText;
  }

  @Override
  public void body(JsonNode body) {
    if (!body.path("output").isArray()) {
      throw Fault.notAReply(body);
    }
    response = body;
  }

  @Override
  public boolean event(JsonNode event) {
    ServerErrors.check(event);
    int index = event.path("output_index").asInt();
    switch (Nodes.text(event, "type")) {
      case "response.output_item.added" -> {
        if (isCommentary(event.path("item"))) {
          commentary.add(index);
        }
      }
      case "response.output_text.delta" -> {
        if (!commentary.contains(index)) {
          streamedText = true;
          onText.accept(Nodes.text(event, "delta"));
        }
      }
      case "response.function_call_arguments.delta" ->
          arguments
              .computeIfAbsent(index, i -> new StringBuilder())
              .append(Nodes.text(event, "delta"));
      case "response.function_call_arguments.done" ->
          arguments
              .computeIfAbsent(index, i -> new StringBuilder())
              .append(Nodes.text(event, "arguments"));
      case "response.output_item.done" -> finish(Nodes.copy(event.path("item")), index);
      case "response.completed", "response.incomplete", "response.failed" ->
          response = event.path("response");
      default -> {}
    }
    return !response.isMissingNode();
  }

  /** Some gateways finish an item twice, or without the arguments that they streamed for it. */
  private void finish(ObjectNode item, int index) {
    if (item.equals(finished.put(index, Nodes.copy(item)))) {
      return;
    }
    StringBuilder streamed = arguments.remove(index);
    String own = Nodes.arguments(item.path("arguments"));
    if (streamed != null && (own.isBlank() || own.equals("{}"))) {
      item.put("arguments", streamed.toString());
    }
    items.add(item);
  }

  /** The finished items, unless only the last event has the calls. */
  private JsonNode output() {
    JsonNode last = response.path("output");
    return items.isEmpty() || (!hasCalls(items) && hasCalls(last)) ? last : items;
  }

  private static boolean hasCalls(JsonNode output) {
    return output.valueStream().anyMatch(item -> Nodes.text(item, "type").equals("function_call"));
  }

  @Override
  public ChatReply reply() {
    checkStatus();
    JsonNode output = output();
    StringBuilder text = new StringBuilder();
    List<ToolCall> calls = new ArrayList<>();
    for (JsonNode item : output) {
      String type = Nodes.text(item, "type");
      if (type.equals("function_call")) {
        calls.add(
            Nodes.call(
                Nodes.text(item, "call_id"),
                Nodes.text(item, "name"),
                Nodes.arguments(item.path("arguments"))));
      } else if (type.equals("message")) {
        for (JsonNode part : item.path("content")) {
          if (Nodes.text(part, "type").equals("refusal")) {
            throw Fault.refusal(Nodes.text(part, "refusal"));
          }
          text.append(isCommentary(item) ? "" : Nodes.text(part, "text"));
        }
      }
    }
    if (!streamedText) {
      onText.accept(text.toString());
    }
    ProviderData data = ProviderData.of(ResponsesFormat.DATA_FORMAT, Json.write(output));
    return ChatReply.of(
        Message.assistant(text.toString(), Calls.once(calls)).withProviderData(data), usage());
  }

  private void checkStatus() {
    if (response.isMissingNode()) {
      throw Fault.endedEarly();
    }
    ServerErrors.check(response);
    String status = Nodes.text(response, "status");
    if (status.equals("incomplete")) {
      String reason = Nodes.text(response.path("incomplete_details"), "reason");
      throw switch (reason) {
        case "content_filter" -> Fault.refusal(reason);
        case "max_output_tokens", "" -> Fault.cutOff();
        default ->
            new Fault(Kind.CUT_OFF, "the server cut the reply off")
                .quoting(reason)
                .advising("Ask for less at a time, or for less reasoning.");
      };
    }
    if (!status.equals("completed") && !status.isEmpty()) {
      throw Fault.stopped(status);
    }
  }

  private static boolean isCommentary(JsonNode item) {
    return Nodes.text(item, "phase").equals("commentary");
  }

  @Override
  public Usage usage() {
    JsonNode counts = response.path("usage");
    return Usage.of(counts.path("input_tokens").asLong(), counts.path("output_tokens").asLong())
        .withCachedTokens(counts.path("input_tokens_details").path("cached_tokens").asLong())
        .withCacheWriteTokens(counts.at("/input_tokens_details/cache_write_tokens").asLong())
        .withReasoningTokens(
            counts.path("output_tokens_details").path("reasoning_tokens").asLong());
  }
}
