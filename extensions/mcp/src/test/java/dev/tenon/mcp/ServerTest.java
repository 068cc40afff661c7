package dev.tenon.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.internal.Json;
import dev.tenon.mcp.server.McpToolServer;
import dev.tenon.tool.ToolResult;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The server as its wire shows it, with sessions and without. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class ServerTest {
  static final String YES = "{\"action\":\"accept\",\"content\":{\"approve\":true}}";

  @Parameter boolean stateless;
  private final Bank bank = new Bank();
  private Pipe pipe;

  @BeforeEach
  void connect() throws Exception {
    pipe = new Pipe(bank.server(), stateless, /* canAsk= */ true);
  }

  @AfterEach
  void close() throws Exception {
    pipe.close();
  }

  @Test
  void listsSchemasAndHints() throws Exception {
    pipe.request("tools/list", "");
    Map<String, JsonNode> tools = new HashMap<>();
    pipe.next().at("/result/tools").forEach(tool -> tools.put(tool.get("name").asText(), tool));

    assertThat(Json.write(tools.get("echo").get("inputSchema")))
        .isEqualTo(bank.tools().spec("echo").orElseThrow().inputSchema());
    assertThat(tools.get("echo").at("/annotations/readOnlyHint").asBoolean()).isTrue();
    assertThat(tools.get("twice").get("annotations"))
        .isEqualTo(
            Json.parse(
                "{\"readOnlyHint\":false,\"destructiveHint\":true,\"idempotentHint\":true}"));
    assertThat(tools.get("twice").at("/outputSchema/properties/result/type").asText())
        .isEqualTo("integer");
    assertThat(tools.get("tree").at("/outputSchema/$defs").size()).isEqualTo(1);
    assertThat(tools.get("hang").has("outputSchema")).isFalse();
    assertThat(tools.get("clerk").at("/inputSchema/required/0").asText()).isEqualTo("input");
  }

  @Test
  void numbersKeepEveryDigit() throws Exception {
    String entry = "{\"amount\":12345678901234567.890,\"id\":9007199254740993}";
    JsonNode reply = pipe.call("echo", entry);

    assertThat(textOf(reply)).isEqualTo(entry);
    assertThat(Json.write(reply.at("/result/structuredContent/result"))).isEqualTo(entry);
  }

  @Test
  void argumentsAreJudgedByTheToolsetAlone() throws Exception {
    for (String arguments :
        List.of(
            "{\"n\":5.7}",
            "{\"n\":\"5\"}",
            "{ \"N\" : 1e2 }",
            "{\"n\":1,\"n\":2}",
            "{\"n\":2147483648}",
            "{\"n\":5.0000000000000000000001}",
            "{\"n\":1" + "0".repeat(2000) + "}",
            "{\"n\":" + "[".repeat(200) + "]".repeat(200) + "}",
            "{\"arguments\":{\"n\":1}}",
            "{}",
            "null",
            "[1]",
            "4",
            "\"{\\\"n\\\":3}\"")) {
      ToolResult direct = bank.tools().call("twice", arguments);
      JsonNode reply = pipe.call("twice", arguments);

      assertThat(textOf(reply)).as(arguments).isEqualTo(direct.text());
      assertThat(reply.at("/result/isError").asBoolean()).isEqualTo(direct.isError());
    }
  }

  @Test
  void anUnknownToolIsAProtocolErrorThatNamesTheNearest() throws Exception {
    JsonNode error = pipe.call("twize", "{}").get("error");

    assertThat(error.get("code").asInt()).isEqualTo(-32602);
    assertThat(error.get("message").asText()).contains("Did you mean twice?");
  }

  @Test
  void badLinesAreAnsweredAndTheServerGoesOn() throws Exception {
    for (String line : List.of("{oops", "null", "[]", "{}", "[".repeat(5000), "{\"id\":1} x")) {
      pipe.send(line);
      int code = Json.tryParse(line).isPresent() ? -32600 : -32700;
      assertThat(pipe.next().at("/error/code").asInt()).as(line).isEqualTo(code);
    }
    pipe.send(new byte[] {(byte) 0xFF, '\n', '\r', '\n'});
    assertThat(pipe.next().at("/error/message").asText()).contains("not UTF-8");
    pipe.send("x".repeat(17 << 20));
    assertThat(pipe.next().at("/error/message").asText()).contains("larger than 16 MiB");

    assertThat(textOf(pipe.call("twice", "{\"n\":2}"))).isEqualTo("4");
  }

  @Test
  void aResultThatNoClientWouldReadIsAnError() throws Exception {
    assertThat(textOf(pipe.call("letters", "{\"count\":9000000}")))
        .isEqualTo("letters did run, but its result cannot be sent: it is larger than 16 MiB.");
  }

  @Test
  void aCancelledCallIsInterruptedAndGetsNoReply() throws Exception {
    pipe.start("hang", "{}");
    assertThat(bank.waiting.await(1, MINUTES)).isTrue();
    pipe.send(
        "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":1}}");

    assertThat(bank.interrupted.await(1, MINUTES)).isTrue();
    assertThat(textOf(pipe.call("twice", "{\"n\":2}"))).isEqualTo("4");
  }

  @Test
  void callsUnderWayAreAnsweredWhenTheInputEnds() throws Exception {
    pipe.start("twice", "{\"n\":4}");
    pipe.close();

    assertThat(textOf(pipe.next())).isEqualTo("8");
  }

  @Test
  void anApprovalShowsWhatIsHiddenAndRunsTheCallOnce() throws Exception {
    JsonNode question = pipe.call("refund", "{\"order\":\"\\u00e9\\u202e1\\ufe00\"}");

    assertThat(pipe.questionIn(question))
        .isEqualTo("Approve this call?\nrefund {\"order\":\"\u00e9<U+202E>1<U+FE00>\"}");
    assertThat(bank.refunded).isEmpty();
    assertThat(textOf(pipe.answer(question, YES))).startsWith("refunded");
    assertThat(bank.refunded).containsExactly("\u00e9\u202e1\ufe00");
  }

  @Test
  void nothingButAYesApproves() throws Exception {
    for (String answer :
        List.of(
            "{\"action\":\"decline\"}",
            "{\"action\":\"cancel\",\"content\":{\"approve\":true}}",
            "{\"action\":\"accept\"}",
            "{\"action\":\"accept\",\"content\":{\"approve\":false}}",
            "{\"action\":\"accept\",\"content\":{\"approve\":\"true\"}}",
            "{\"action\":\"sure\"}",
            "{}")) {
      JsonNode reply = pipe.answer(pipe.call("refund", "{\"order\":\"o1\"}"), answer);

      assertThat(textOf(reply)).as(answer).startsWith("refund did not run.");
      assertThat(reply.at("/result/isError").asBoolean()).isTrue();
    }
    assertThat(bank.refunded).isEmpty();
  }

  @Test
  void nobodyIsAskedAboutBadArguments() throws Exception {
    assertThat(textOf(pipe.call("refund", "{}")))
        .isEqualTo(bank.tools().call("refund", "{}").text());
    assertThat(textOf(pipe.call("clerk", "{}"))).contains("input");
  }

  @Test
  void aCallDeepInAnAgentIsPutToTheUser() throws Exception {
    JsonNode question = pipe.call("clerk", "{\"input\":\"o1\"}");
    assertThat(pipe.questionIn(question)).endsWith("refund {\"order\":\"o1\"}");
    assertThat(textOf(pipe.answer(question, "{\"action\":\"decline\"}")))
        .contains("did not approve");
    assertThat(bank.refunded).isEmpty();

    assertThat(textOf(pipe.answer(pipe.call("clerk", "{\"input\":\"o2\"}"), YES)))
        .isEqualTo("refunded o2");
    assertThat(bank.refunded).containsExactly("o2");
  }

  @Test
  void aClientThatCannotAskIsRefused() throws Exception {
    try (Pipe mute = new Pipe(bank.server(), stateless, /* canAsk= */ false)) {
      assertThat(textOf(mute.call("refund", "{\"order\":\"o1\"}"))).contains("cannot ask its user");
      assertThat(textOf(mute.call("clerk", "{\"input\":\"o1\"}"))).contains("cannot ask its user");
    }
    assertThat(bank.refunded).isEmpty();
  }

  @Test
  void onlySoManyCallsMayWait() throws Exception {
    for (int i = 0; i < 256; i++) {
      assertThat(pipe.questionIn(pipe.call("refund", "{\"order\":\"o1\"}"))).isNotEmpty();
    }
    assertThat(textOf(pipe.call("refund", "{\"order\":\"o1\"}"))).contains("256 other calls");
  }

  @Test
  void aFailedRunIsAnError() throws Exception {
    JsonNode reply = pipe.call("clerk", "{\"input\":\" \"}");

    assertThat(reply.at("/result/isError").asBoolean()).isTrue();
    assertThat(textOf(reply)).startsWith("clerk has no answer.");
  }

  @Test
  void aServerNeedsSomethingToServeUnderDistinctNames() {
    assertThatThrownBy(() -> McpToolServer.builder().port(0).startHttp())
        .hasMessageContaining("nothing to serve");
    assertThatThrownBy(() -> bank.server().agent(Agent.ofTool(bank.tools(), "shout")).startHttp())
        .hasMessageContaining("named shout");
  }

  @Test
  void aRequestBeforeTheHandshakeIsRefusedAndNotLeftWaiting() {
    String request = "\uFEFF{\"jsonrpc\":\"2.0\",\"id\":\"a\",\"method\":\"tools/list\"}";
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    bank.server().serve(new ByteArrayInputStream(request.getBytes(UTF_8)), out);

    assertThat(out.toString(UTF_8)).contains("\"id\":\"a\"", "Send initialize");
  }

  static String textOf(JsonNode reply) {
    assertThat(reply.at("/result/content/0/text").isTextual()).as("%s", reply).isTrue();
    return reply.at("/result/content/0/text").asText();
  }
}
