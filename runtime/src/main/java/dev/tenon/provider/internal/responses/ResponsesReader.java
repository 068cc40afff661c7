package dev.tenon.provider.internal.responses;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.model.ChatCall;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.spi.Calls;
import dev.tenon.provider.spi.Endings;
import dev.tenon.provider.spi.Fault;
import dev.tenon.provider.spi.ServerErrors;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a Responses reply. Deltas only feed the caller; the reply is made of finished items. */
final class ResponsesReader extends ReplyReader {

  private final ArrayNode items = Json.array();
  private final Map<Integer, JsonNode> finished = new HashMap<>();
  private final Set<Integer> commentary = new HashSet<>();
  private final Map<Integer, StringBuilder> arguments = new HashMap<>();
  private JsonNode response = MissingNode.getInstance();

  ResponsesReader(ChatCall call) {
    super(call);
  }

  @Override
  protected void body(JsonNode body) {
    if (!body.path("output").isArray()) {
      throw notAReply(body);
    }
    response = body;
  }

  @Override
  protected boolean event(JsonNode event) {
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
          say(Nodes.text(event, "delta"));
        }
      }
      case "response.function_call_arguments.delta" ->
          argumentsAt(index).append(Nodes.text(event, "delta"));
      case "response.function_call_arguments.done" ->
          argumentsAt(index).append(Nodes.text(event, "arguments"));
      case "response.output_item.done" -> finish(Nodes.copy(event.path("item")), index);
      case "response.completed", "response.incomplete", "response.failed" ->
          response = event.path("response");
      default -> {}
    }
    return !response.isMissingNode();
  }

  private StringBuilder argumentsAt(int index) {
    return arguments.computeIfAbsent(index, i -> new StringBuilder());
  }

  /** Some gateways finish an item twice, or without the arguments that they streamed for it. */
  private void finish(ObjectNode item, int index) {
    if (item.equals(finished.put(index, Nodes.copy(item)))) {
      return;
    }
    StringBuilder streamed = arguments.remove(index);
    String own = Calls.arguments(item.path("arguments"));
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
    return output.valueStream().anyMatch(item -> Nodes.is(item, "function_call"));
  }

  @Override
  protected Message reply() {
    checkStatus();
    JsonNode output = output();
    StringBuilder text = new StringBuilder();
    List<ToolCall> calls = new ArrayList<>();
    for (JsonNode item : output) {
      if (Nodes.is(item, "function_call")) {
        String input = Calls.arguments(item.path("arguments"));
        calls.add(Calls.of(Nodes.text(item, "call_id"), Nodes.text(item, "name"), input));
      } else if (Nodes.is(item, "message")) {
        for (JsonNode part : item.path("content")) {
          if (Nodes.is(part, "refusal")) {
            throw new Fault(Kind.REFUSAL).quoting(Nodes.text(part, "refusal"));
          }
          text.append(isCommentary(item) ? "" : Nodes.text(part, "text"));
        }
      }
    }
    if (said().isEmpty()) {
      say(text.toString());
    }
    return message(text.toString(), calls, ResponsesFormat.DATA_FORMAT, output);
  }

  private void checkStatus() {
    if (response.isMissingNode()) {
      throw Endings.early();
    }
    ServerErrors.check(response);
    String status = Nodes.text(response, "status");
    if (status.equals("incomplete")) {
      String reason = Nodes.text(response.path("incomplete_details"), "reason");
      Endings.check(reason.isEmpty() ? "length" : reason, reason);
      throw new Fault(Kind.CUT_OFF, "the server cut the reply off")
          .quoting(reason)
          .advising("Ask for less at a time, or for less reasoning.");
    }
    if (!status.equals("completed") && !status.isEmpty()) {
      throw Endings.stopped(status);
    }
  }

  private static boolean isCommentary(JsonNode item) {
    return Nodes.text(item, "phase").equals("commentary");
  }

  @Override
  protected Usage usage() {
    JsonNode counts = response.path("usage");
    return Usage.of(counts.path("input_tokens").asLong(), counts.path("output_tokens").asLong())
        .withCachedTokens(counts.at("/input_tokens_details/cached_tokens").asLong())
        .withCacheWriteTokens(counts.at("/input_tokens_details/cache_write_tokens").asLong())
        .withReasoningTokens(counts.at("/output_tokens_details/reasoning_tokens").asLong());
  }
}
