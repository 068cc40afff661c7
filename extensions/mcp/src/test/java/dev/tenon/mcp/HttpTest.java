package dev.tenon.mcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.internal.Json;
import dev.tenon.mcp.client.McpConnectionException;
import dev.tenon.mcp.client.McpTools;
import dev.tenon.mcp.client.McpToolsBuilder;
import dev.tenon.mcp.server.McpToolServer;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import okhttp3.Headers;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tenon's server over HTTP, with Tenon's client and by hand. */
class HttpTest {
  private static final String TOKEN = "0123456789abcdef";
  private static final String INITIALIZE =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25",\
      "capabilities":{},"clientInfo":{"name":"t","version":"1"}}}""";
  private static final OkHttpClient HTTP =
      new OkHttpClient.Builder().readTimeout(Duration.ofMinutes(1)).build();

  private final Bank bank = new Bank();

  @AutoClose
  private final McpToolServer server =
      bank.server().token(TOKEN).allowOrigin("http://app.example").startHttp();

  @ParameterizedTest
  @ValueSource(strings = {"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"})
  void aToolsetIsTheSameFromAfar(String revision) {
    try (McpTools remote = client().revision(revision).connect()) {
      assertThat(remote.revision()).isEqualTo(revision);
      for (List<String> call :
          List.of(
              List.of("echo", "{\"amount\":12345678901234567.890,\"id\":-9223372036854775807}"),
              List.of("twice", "{\"n\":5.7}"),
              List.of("twice", "{\"n\":\"21\"}"),
              List.of("tree", ""),
              List.of("letters", "{\"count\":0}"),
              List.of("letters", "{\"count\":-1}"),
              List.of("shout", "{\"text\":\"\u00e9\\n\u2028\\ud83d \ud83d\ude00\"}"))) {
        ToolResult near = bank.tools().call(call.get(0), call.get(1));
        ToolResult far = remote.toolset().call(call.get(0), call.get(1));

        assertThat(far).hasToString(near.toString());
        assertThat(far.json()).isEqualTo(near.json());
      }
      ToolResult unapproved = remote.toolset().call("refund", "\"o1\"");
      assertThat(unapproved.awaitedAnswer().map(Question::text).orElse(unapproved.text()))
          .contains(revision.compareTo("2025-06-18") < 0 ? "cannot ask its user" : "Approve this");
      assertThat(bank.refunded).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2025-11-25", "2026-07-28"})
  void givingUpOnACallInterruptsTheTool(String revision) throws InterruptedException {
    try (McpTools remote = client().revision(revision).connect()) {
      Thread caller = new Thread(() -> remote.toolset().call("hang", "{}"));
      caller.start();
      assertThat(bank.waiting.await(1, MINUTES)).isTrue();
      caller.interrupt();

      assertThat(bank.interrupted.await(1, MINUTES)).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({"2025-11-25, hang", "2026-07-28, hang", "2025-11-25, waiter"})
  void anEffectThatIsUnknownAtTheServerStopsTheClientsRun(String revision, String tool) {
    ToolSpec spec = ToolSpec.builder("hang").timeout(Duration.ofMillis(1)).build();
    Toolset late =
        Toolset.of(
            spec,
            (arguments, context) -> {
              new CountDownLatch(1).await();
              return ToolResult.done();
            });
    Agent waiter =
        ReActAgent.builder(ScriptedModel.calling("hang", "{}"))
            .name("waiter")
            .description("Waits.")
            .tools(late)
            .build();
    String arguments = tool.equals("hang") ? "{}" : "{\"input\":\"Go\"}";
    try (McpToolServer slow =
            McpToolServer.builder().port(0).tools(late).agent(waiter).startHttp();
        McpTools remote = McpTools.url(slow.uri().toString()).revision(revision).connect()) {
      Agent agent =
          ReActAgent.builder(ScriptedModel.calling(tool, arguments))
              .tools(remote.toolset())
              .build();

      assertThat(agent.run("Go").status()).isEqualTo(Outcome.Status.EFFECT_UNKNOWN);
    }
  }

  @Test
  void aServedAgentThatFailsNamesTheEffectsThatItHad() {
    ScriptedModel model =
        ScriptedModel.calling("pay", "{}").thenFails(ModelException.Kind.UNAVAILABLE, "Try later.");
    Agent payer =
        ReActAgent.builder(model)
            .name("payer")
            .description("Pays.")
            .tools(Toolset.of(ToolSpec.builder("pay").build(), (in, context) -> ToolResult.done()))
            .build();
    try (McpToolServer served = McpToolServer.builder().port(0).agent(payer).startHttp();
        McpTools remote = McpTools.url(served.uri().toString()).connect()) {
      assertThat(remote.toolset().call("payer", "{\"input\":\"Go\"}").text())
          .isEqualTo(
              "payer has no answer. It had already called pay. The model failed (UNAVAILABLE).");
    }
  }

  @Test
  void aServedToolThatLosesAReplyHasAnUnknownEffect() {
    Toolset pay =
        Toolset.of(
            ToolSpec.builder("pay").build(),
            (arguments, context) -> {
              throw new SocketTimeoutException();
            });
    try (McpToolServer serving = McpToolServer.builder().port(0).tools(pay).startHttp();
        McpTools remote = McpTools.url(serving.uri().toString()).connect()) {
      assertThat(remote.toolset().call("pay", "{}").failure())
          .contains(ToolResult.Failure.TIMED_OUT);
    }
  }

  @Test
  void callsAtOnceGetTheirOwnReplies() {
    try (McpTools remote = client().connect()) {
      Toolset tools = remote.toolset();
      assertThat(
              IntStream.range(0, 40)
                  .parallel()
                  .filter(n -> !tools.call("twice", "" + n).text().equals("" + 2 * n)))
          .isEmpty();
    }
  }

  @Test
  void hintsCountOnlyWhenTrusted() {
    try (McpTools wary = client().connect();
        McpTools trusting = client().trustHints().connect()) {
      assertThat(wary.toolset().specs())
          .noneMatch(ToolSpec::readOnly)
          .noneMatch(ToolSpec::idempotent);
      assertThat(trusting.toolset().filter(ToolSpec::readOnly)).hasToString("Toolset[echo]");
      assertThat(trusting.toolset().filter(ToolSpec::idempotent))
          .hasToString("Toolset[echo, twice]");
    }
  }

  @Test
  void theRulesOfAccessHold() throws IOException {
    assertThat(status("Authorization", "Bearer wrong")).isEqualTo(401);
    assertThat(status("Host", "other.example")).isEqualTo(403);
    assertThat(status("Origin", "http://other.example")).isEqualTo(403);
    try (Response invited = post(INITIALIZE, "Origin", "http://app.example")) {
      assertThat(invited.code()).isEqualTo(200);
      assertThat(invited.header("Access-Control-Allow-Origin")).isEqualTo("http://app.example");
    }
    for (String revision : List.of("2025-11-25", "2026-07-28")) {
      assertThatThrownBy(
              () -> McpTools.url(server.uri() + "?key=hush").revision(revision).connect())
          .isInstanceOf(McpConnectionException.class)
          .hasMessageContaining("HTTP status 401")
          .hasMessageNotContaining("hush");
    }
    assertThatThrownBy(() -> bank.server().host("0.0.0.0").startHttp())
        .hasMessageContaining("Set a token");
  }

  @Test
  void wrongRequestsAreRefused() throws IOException {
    for (String body :
        List.of("", "null", "[]", "{oops", INITIALIZE.replace("initialize", "tools/list"))) {
      try (Response response = post(body)) {
        assertThat(response.code()).as(body).isEqualTo(400);
        assertThat(response.body().string())
            .contains("\"jsonrpc\":\"2.0\"", "\"error\":{\"code\":")
            .doesNotContain("stackTrace");
      }
    }
    assertThatThrownBy(
            () ->
                McpTools.url(server.uri() + "x")
                    .header("Authorization", "Bearer " + TOKEN)
                    .connect())
        .hasMessageContaining("HTTP status 404");
    assertThatThrownBy(() -> bank.server().port(server.uri().getPort()).startHttp())
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("Cannot listen");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2025-11-25", "2026-07-28"})
  void whatIsNoMessageIsRefusedInPlainWords(String revision) throws IOException {
    for (String body : List.of("", "{oops", INITIALIZE + " x", "[".repeat(600), "[]", "{}", "7")) {
      try (Response response = post(body, "MCP-Protocol-Version", revision)) {
        JsonNode error = Json.parse(response.body().string()).get("error");

        assertThat(response.code()).isEqualTo(400);
        assertThat(error.get("code").asInt())
            .as(body)
            .isEqualTo(Json.tryParse(body).isPresent() ? -32600 : -32700);
        assertThat(error.get("message").asText()).matches("[\\w ,-]+\\.");
      }
    }
    String wrongType = INITIALIZE.replace("\"capabilities\":{}", "\"capabilities\":[7]");
    try (Response response = post(wrongType, "MCP-Protocol-Version", revision)) {
      assertThat(response.body().string()).contains("error").doesNotContain("jackson", "McpSchema");
    }
  }

  @Test
  void aBodyThatEndsEarlyIsRefused() throws IOException {
    try (Socket socket = new Socket(server.uri().getHost(), server.uri().getPort())) {
      String request =
          "POST /mcp HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: 9\r\n\r\n{";
      socket
          .getOutputStream()
          .write(request.formatted(server.uri().getAuthority(), TOKEN).getBytes(UTF_8));
      socket.shutdownOutput();

      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 400")
          .contains("ended early");
    }
  }

  @Test
  void tenCallsAtOnceOnASequentialToolCountToTen() throws Exception {
    AtomicInteger count = new AtomicInteger();
    Toolset counter =
        Toolset.of(
            ToolSpec.builder("add").sequential(true).build(),
            (arguments, context) -> {
              int before = count.get();
              Thread.sleep(20);
              count.set(before + 1);
              return ToolResult.done();
            });
    ExecutorService clients = Executors.newFixedThreadPool(10);
    try (McpToolServer serving = McpToolServer.builder().port(0).tools(counter).startHttp();
        McpTools remote = McpTools.url(serving.uri().toString()).connect()) {
      clients.invokeAll(Collections.nCopies(10, () -> remote.toolset().call("add", "{}")));
    } finally {
      clients.shutdown();
    }

    assertThat(count).hasValue(10);
  }

  @Test
  void aLibrarysMessageDoesNotReachTheClient() {
    try (McpTools remote = client().connect()) {
      assertThat(remote.toolset().call("letters", "-77777").text())
          .contains("java.lang.IllegalArgumentException (see the log")
          .doesNotContain("77777");
    }
  }

  @Test
  void bytesThatAreNotUtf8NeverReachATool() throws IOException {
    String call =
        """
        {"jsonrpc":"2.0","id":2,"method":"tools/call",\
        "params":{"name":"shout","arguments":{"text":"caf\u00e9"}}}""";
    String[] session = {"Mcp-Session-Id", ""};
    try (Response opened = post(INITIALIZE)) {
      session[1] = opened.header(session[0]);
    }

    try (Response sound = post(call.getBytes(UTF_8), session);
        Response unsound = post(call.getBytes(ISO_8859_1), session)) {
      assertThat(sound.body().string()).containsIgnoringCase("caf\\u00e9");
      assertThat(unsound.body().string()).contains("not UTF-8");
      assertThat(unsound.code()).isEqualTo(400);
    }
  }

  @Test
  void theIdlestSessionMakesRoomAndItsClientComesBack() throws IOException {
    try (McpTools patient = client().connect();
        McpTools once = client().reconnects(0, Duration.ZERO, Duration.ZERO).connect()) {
      for (int i = 0; i < 1030; i++) {
        assertThat(status()).isEqualTo(200);
      }

      assertThat(once.toolset().call("twice", "2").text()).contains("no longer knows the session");
      assertThat(patient.toolset().call("twice", "2").text()).isEqualTo("4");
    }
  }

  private McpToolsBuilder client() {
    return McpTools.url(server.uri().toString()).header("Authorization", "Bearer " + TOKEN);
  }

  private int status(String... headers) throws IOException {
    try (Response response = post(INITIALIZE, headers)) {
      response.body().string();
      return response.code();
    }
  }

  private Response post(String body, String... headers) throws IOException {
    return post(body.getBytes(UTF_8), headers);
  }

  private Response post(byte[] body, String... headers) throws IOException {
    Request.Builder request =
        new Request.Builder()
            .url(server.uri().toString())
            .header("Authorization", "Bearer " + TOKEN)
            .header("Accept", "application/json, text/event-stream")
            .post(RequestBody.create(body, MediaType.get("application/json")));
    Headers.of(headers).forEach(pair -> request.header(pair.getFirst(), pair.getSecond()));
    return HTTP.newCall(request.build()).execute();
  }
}
