package dev.tenon.tests.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.internal.Json;
import dev.tenon.langchain4j.LangChain4jModels;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.springai.SpringAiModels;
import dev.tenon.tests.peers.ScriptedApi.Turn;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that the peers' real clients would misread, or their vendors refuse. */
@ParameterizedClass
@ValueSource(strings = {"langchain4j", "spring-ai"})
record PeerCallsTest(String peer) {
  private static final ToolSpec PAY =
      ToolSpec.builder("pay")
          .description("Pays.")
          .inputSchema("{\"type\":\"object\",\"properties\":{\"ids[]\":{\"type\":\"integer\"}}}")
          .build();
  private static final ChatRequest REQUEST =
      ChatRequest.of(Message.user("Pay")).withTools(List.of(PAY));

  private ChatModel modelAt(ScriptedApi server) {
    return peer.equals("spring-ai")
        ? SpringAiModels.of(Clients.springAi(server))
        : LangChain4jModels.of(Clients.langChain4j(server), Clients.langChain4jStreaming(server));
  }

  /** A piece is its index, id, name and arguments, with a dash for what it lacks. */
  private static String piece(String script) {
    String[] part = script.strip().split(" ", 4);
    return "{'index':%s,'id':'%s','type':'function','function':{'name':'%s','arguments':'%s'}}"
        .formatted((Object[]) part)
        .replaceAll("'\\w+':'-',", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 x pay {`n`:; 0 - - 1}; 0 x pay {`n`:1}     | pay{n:1}
          0 x pay {`n`:1}; 1 x pay {`n`:1}             | pay{n:1}
          0 x pay {}; 0 - - {`n`:; 0 - - 1}            | pay{n:1}
          0 x pay {`n; 0 - - {`n`:; 0 - - {`n`:1}      | pay{n:1}
          0 x pay {`n`:; 0 x pay 1}                    | pay{n:1}
          0 x pay {`n`:1}; 1 y pay {`n`:1}             | pay{n:1} pay{n:1}
          """)
  void eachStreamedCallComesOnce(String pieces, String calls) {
    try (ScriptedApi server = new ScriptedApi(Api.OPENAI)) {
      server.streamsPieces(Stream.of(pieces.split(";", -1)).map(PeerCallsTest::piece).toList());

      Message reply =
          modelAt(server)
              .chat(REQUEST, ChatCall.streaming(new Cancellation(), text -> {}))
              .message();

      assertThat(reply.toolCalls())
          .map(call -> call.name() + call.arguments().replace("\"", ""))
          .containsExactly(calls.split(" ", -1));
    }
  }

  /** Spring AI loses the second name, so the tool must be left to refuse what is not its own. */
  @Test
  void callsWithOneIndexNeverReachTheWrongTool() {
    String calls = peer.equals("spring-ai") ? "pay{n:1}{n:12}" : "pay{n:1} ask{n:12}";

    eachStreamedCallComesOnce("0 x pay {`n`:1}; 0 y ask {`n`:12}", calls);
  }

  @Test
  void aParameterThatAnthropicRefusesIsRenamedOnTheWireAlone() {
    try (ScriptedApi server = new ScriptedApi(Api.ANTHROPIC)) {
      server.plays(Turn.calls("pay {'ids':1}"), Turn.says("Paid"));
      ChatModel model = modelAt(server);

      Message asked = model.chat(REQUEST).message();
      ToolCall call = asked.toolCalls().get(0);
      model.chat(REQUEST.followedBy(List.of(asked, Message.toolResult(call, "Done", false))));

      assertThat(call.arguments()).isEqualTo("{\"ids[]\":1}");
      assertThat(Json.write(server.requests.get(1)))
          .contains("{\"ids\":1}")
          .doesNotContain("\"ids[]\"");
    }
  }

  @Test
  void aReplyThatBrokeItsSchemaAndAModelThatIsGoneAreNamed() {
    try (ScriptedApi server = new ScriptedApi(Api.ANTHROPIC)) {
      server.plays(Turn.calls("pay {'ids':1}").ending(ScriptedApi.Ending.MALFORMED));
      server.fails(410, "gone", "No more");
      ChatModel model = modelAt(server);

      assertThatThrownBy(() -> model.chat(REQUEST))
          .hasMessageContaining("rejected what the model wrote");
      assertThatThrownBy(() -> model.chat(REQUEST)).hasMessageContaining("the model is gone");
    }
  }
}
