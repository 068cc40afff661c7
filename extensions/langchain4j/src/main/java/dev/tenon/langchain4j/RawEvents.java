package dev.tenon.langchain4j;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import dev.tenon.peers.Accessors;
import dev.tenon.provider.spi.CallPieces;
import dev.tenon.tool.ToolCall;
import java.util.List;
import java.util.stream.Stream;

/** A stream's events as the server sent them, which some of LangChain4j's clients keep. */
final class RawEvents {
  private RawEvents() {}

  static Stream<JsonNode> of(ChatResponse response) {
    Object events = Accessors.value(response.metadata(), "rawServerSentEvents");
    return (events instanceof List<?> list ? list : List.of())
        .stream()
            .flatMap(
                event -> Json.tryParse(String.valueOf(Accessors.value(event, "data"))).stream());
  }

  /** LangChain4j joins Chat Completions pieces by index alone, their ids and names included. */
  static Message withCallsAsSent(Message message, ChatResponse response) {
    if (message.toolCalls().isEmpty()) {
      return message;
    }
    CallPieces pieces = new CallPieces();
    of(response)
        .map(event -> event.path("choices").path(0))
        .filter(choice -> choice.path("index").asInt() == 0)
        .forEach(choice -> pieces.add(choice, /* whole= */ false));
    List<ToolCall> calls = pieces.joined().calls();
    return calls.isEmpty() ? message : message.withToolCalls(calls);
  }
}
