package dev.tenon.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.provider.Recording.Exchange;
import dev.tenon.tool.ToolCall;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import okio.Buffer;
import okio.ByteString;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Replays real traffic. */
class RecordingsTest {
  private static final ChatRequest HELLO = ChatRequest.of(Message.user("Hello"));

  /** Fields in which a follow-up request returns something of the provider's. */
  private static final Set<String> RETURNED =
      Set.of(
          "signature",
          "thinking",
          "thoughtSignature",
          "encrypted_content",
          "reasoning_content",
          "reasoning",
          "phase",
          "id",
          "call_id",
          "tool_call_id",
          "tool_use_id");

  @AutoClose private final Stub stub = new Stub();

  @Test
  void everyExchangeIsReplayed() throws IOException {
    assertThat(Recording.all().stream().mapToInt(each -> each.exchanges().size()).sum())
        .isEqualTo(83);
  }

  @TestFactory
  Stream<DynamicTest> eachGivesTheRightReplyOrError() throws IOException {
    return eachExchange(
        false,
        (model, exchange) -> {
          stub.send(exchange.replay());
          assertThat(summary(ask(model, exchange, HELLO))).isEqualTo(exchange.expected());
        });
  }

  @TestFactory
  Stream<DynamicTest> aStreamReadsTheSameWhereverItsPacketsSplit() throws IOException {
    return eachExchange(
        true,
        (model, exchange) -> {
          stub.send(exchange.replay());
          Object whole = ask(model, exchange, HELLO);
          for (int chunk : new int[] {exchange.body().length() < 5000 ? 1 : 7, 61, 1021}) {
            stub.send(exchange.replay().chunkedBody(exchange.body(), chunk));
            Object split = ask(model, exchange, HELLO);
            assertThat(summary(split)).isEqualTo(exchange.expected());
            if (whole instanceof ChatReply reply) {
              assertThat(((ChatReply) split).message()).isEqualTo(reply.message());
            }
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> aStreamThatStopsAtAnyByteIsAnErrorOrAlreadyWhole() throws IOException {
    return eachExchange(
        true,
        (model, exchange) -> {
          stub.send(exchange.replay());
          Object whole = ask(model, exchange, HELLO);
          ByteString bytes = ByteString.encodeUtf8(exchange.body());
          Random random = new Random(5);
          for (int i = 0; i < 24; i++) {
            int length = bytes.size() - 1 - random.nextInt(i % 2 == 0 ? bytes.size() : 700);
            stub.send(exchange.replay().body(new Buffer().write(bytes.substring(0, length))));
            Object cut = ask(model, exchange, HELLO);
            if (cut instanceof ChatReply reply) {
              assertThat(whole).as("cut at %d", length).isInstanceOf(ChatReply.class);
              assertThat(reply.message())
                  .as("cut at %d", length)
                  .isEqualTo(((ChatReply) whole).message());
            } else {
              Kind own = whole instanceof ModelException failure ? failure.kind() : Kind.BAD_REPLY;
              assertThat(((ModelException) cut).kind())
                  .as("cut at %d", length)
                  .isIn(Kind.BAD_REPLY, own);
            }
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> aFollowUpCarriesWhatTheRecordedOneDid() throws IOException {
    return Recording.all().stream()
        .filter(
            recording -> recording.exchanges().size() > 1 && !recording.name().contains("error-4"))
        .map(recording -> dynamicTest(recording.name(), () -> converse(recording)));
  }

  @Test
  void rateLimitsAreRetriedUntilTheStreamComes() throws IOException {
    named("anthropic/error-429-then-stream").exchanges().forEach(each -> stub.send(each.replay()));

    ChatReply reply = stub.model("anthropic:m").chat(HELLO, Stub.into(new ArrayList<>()));

    assertThat(reply.text()).isEqualTo("[12345,67890]");
    assertThat(stub.requestCount()).isEqualTo(3);
  }

  @Test
  void reasoningThatIsRefusedIsLeftOut() throws IOException {
    named("openai-responses/error-400-orphan-reasoning")
        .exchanges()
        .forEach(each -> stub.send(each.replay()));
    ChatModel model = stub.model("openai-responses:gpt-5");

    Message first = model.chat(HELLO).message();
    ChatReply second = model.chat(HELLO.followedBy(List.of(first, Message.user("More?"))));

    assertThat(second.text()).isNotEmpty();
    stub.request();
    assertThat(stub.body().findValuesAsText("encrypted_content")).hasSize(1);
    assertThat(stub.body().findValuesAsText("encrypted_content")).isEmpty();
  }

  private void converse(Recording recording) {
    ChatModel model = stub.builder(recording.provider() + ":m").attempts(1).build();
    ChatRequest request = HELLO;
    StringBuilder received = new StringBuilder();
    List<JsonNode> arguments = new ArrayList<>();
    for (Exchange exchange : recording.exchanges()) {
      stub.send(exchange.replay());
      Object outcome = ask(model, exchange, request);
      JsonNode ours = conversationIn(stub.body());
      JsonNode theirs = conversationIn(exchange.request().path("body"));
      List<String> needed = returnedIn(theirs, new ArrayList<>());
      // The recording's client made up some ids and calls of its own.
      needed.removeIf(
          field -> !received.toString().contains(field.substring(field.indexOf('=') + 1)));
      assertThat(returnedIn(ours, new ArrayList<>())).containsAll(needed);
      assertThat(argumentsIn(ours)).isEqualTo(arguments);
      assertThat(argumentsIn(theirs)).containsAll(arguments);
      if (outcome instanceof ChatReply reply) {
        received.append(standardBase64(exchange.body()));
        List<Message> more = new ArrayList<>(List.of(reply.message()));
        for (ToolCall call : reply.message().toolCalls()) {
          arguments.add(Json.parse(call.arguments()));
          more.add(Message.toolResult(call, "result", false));
        }
        request =
            request.followedBy(
                more.size() > 1 ? more : List.of(reply.message(), Message.user("Go on")));
      }
    }
  }

  private static JsonNode conversationIn(JsonNode body) {
    return Stream.of("messages", "input", "contents")
        .filter(body::has)
        .map(body::get)
        .findFirst()
        .orElseThrow();
  }

  private static List<String> returnedIn(JsonNode node, List<String> found) {
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      if (RETURNED.contains(field.getKey()) && !field.getValue().asText("").isEmpty()) {
        // One recording's client sent an item's id as its call_id, so ids count under any name.
        String name = field.getKey().endsWith("id") ? "id" : field.getKey();
        found.add(name + "=" + standardBase64(Json.write(field.getValue())));
      }
    }
    node.forEach(child -> returnedIn(child, found));
    return found;
  }

  /** Google's client re-encodes signatures. */
  private static String standardBase64(String text) {
    return text.replace('-', '+').replace('_', '/');
  }

  private static List<JsonNode> argumentsIn(JsonNode conversation) {
    return Stream.of("arguments", "input", "args")
        .flatMap(field -> conversation.findValues(field).stream())
        .map(value -> Json.parse(Json.display(value)))
        .toList();
  }

  /** The reply or the exception. */
  private static Object ask(ChatModel model, Exchange exchange, ChatRequest request) {
    List<String> pieces = new ArrayList<>();
    try {
      ChatReply reply =
          exchange.streams() ? model.chat(request, Stub.into(pieces)) : model.chat(request);
      assertThat(String.join("", pieces)).isEqualTo(exchange.streams() ? reply.text() : "");
      reply
          .message()
          .toolCalls()
          .forEach(call -> assertThat(Json.parse(call.arguments()).isObject()).isTrue());
      return reply;
    } catch (ModelException e) {
      return e;
    }
  }

  private static String summary(Object outcome) {
    if (outcome instanceof ModelException failure) {
      return summary(failure.usage(), failure.kind().name());
    }
    ChatReply reply = (ChatReply) outcome;
    CRC32 text = new CRC32();
    text.update(reply.text().getBytes(UTF_8));
    List<String> tools = reply.message().toolCalls().stream().map(ToolCall::name).toList();
    return summary(reply.usage(), "%08x %s".formatted(text.getValue(), tools));
  }

  private static String summary(Usage usage, String outcome) {
    return "%d/%d/%d/%d | %s"
        .formatted(
            usage.inputTokens(),
            usage.outputTokens(),
            usage.cachedTokens(),
            usage.reasoningTokens(),
            outcome);
  }

  private Stream<DynamicTest> eachExchange(
      boolean streamsOnly, BiConsumer<ChatModel, Exchange> test) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Recording recording : Recording.all()) {
      ChatModel model = stub.builder(recording.provider() + ":m").attempts(1).build();
      for (Exchange exchange : recording.exchanges()) {
        if (exchange.streams() || !streamsOnly) {
          tests.add(
              dynamicTest(
                  recording + " " + exchange.expected(), () -> test.accept(model, exchange)));
        }
      }
    }
    return tests.stream();
  }

  private static Recording named(String name) throws IOException {
    return Recording.all().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
