package dev.tenon.langchain4j;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import dev.tenon.peers.Accessors;
import dev.tenon.tool.ToolCall;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes from Anthropic's raw reply what LangChain4j loses in reading it. */
final class AnthropicReplies {
  private AnthropicReplies() {}

  /** LangChain4j has no word for a refusal or a full context. */
  static String stopReason(ChatResponse response) {
    Stream<JsonNode> deltas = RawEvents.of(response).map(event -> event.path("delta"));
    return Stream.concat(body(response).stream(), deltas)
        .map(json -> json.path("stop_reason").asText(""))
        .filter(reason -> !reason.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** LangChain4j reads the arguments in a whole reply as doubles, which rounds long numbers. */
  static Message withExactArguments(Message message, ChatResponse response) {
    Map<String, String> exact = new HashMap<>();
    body(response).stream()
        .flatMap(body -> body.path("content").valueStream())
        .filter(block -> block.has("input"))
        .forEach(
            block ->
                exact.merge(
                    block.path("id").asText(), Json.write(block.path("input")), (one, two) -> ""));
    // An id that was given twice says nothing about which call it is.
    exact.values().removeIf(String::isEmpty);
    return message.withToolCalls(
        message.toolCalls().stream()
            .map(
                call ->
                    ToolCall.of(
                        call.id(), call.name(), exact.getOrDefault(call.id(), call.arguments())))
            .toList());
  }

  private static Optional<JsonNode> body(ChatResponse response) {
    return Accessors.value(response.metadata(), "rawHttpResponse", "body") instanceof String body
        ? Json.tryParse(body)
        : Optional.empty();
  }
}
