package dev.tenon.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.internal.Json;
import dev.tenon.journal.Journal;
import dev.tenon.mcp.client.McpTools;
import dev.tenon.mcp.server.McpToolServer;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Asker;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files, progress and questions between Tenon's client and server. */
class TalkTest {
  private final Studio studio = new Studio();
  @AutoClose private final McpToolServer server = studio.server().startHttp();

  private McpTools connect(String revision) {
    return McpTools.url(server.uri().toString()).revision(revision).connect();
  }

  private static ToolContext answering(Asker user) {
    return ToolContext.of(Asker.class, user);
  }

  private static Answer answerTo(String question) {
    return Answer.of(question.contains("How many?") ? "2" : "Ada");
  }

  @ParameterizedTest
  @CsvSource({"http,2025-11-25", "http,2026-07-28", "stdio,2025-11-25", "stdio,2026-07-28"})
  void allOfItPassesEitherTransport(String transport, String revision) {
    try (McpTools remote =
        transport.equals("http")
            ? connect(revision)
            : McpTools.command(Bank.javaCommand(Studio.class)).revision(revision).connect()) {
      checkFiles(remote.toolset());
      checkProgress(remote.toolset());
      checkQuestions(remote.toolset());
    }
  }

  private void checkFiles(Toolset tools) {
    for (String tool : List.of("draw", "folder")) {
      ToolResult near = StudioToolset.of(studio).call(tool, "{}");
      ToolResult far = tools.call(tool, "{}");

      assertThat(far.media()).isNotEmpty().isEqualTo(near.media());
      assertThat(far.text()).isEqualTo(near.text());
      assertThat(far.json()).isEqualTo(near.json());
    }
    ToolContext holding = ToolContext.empty().withMedia(List.of(Studio.IMAGE));
    assertThat(tools.call("weigh", "{\"file\":\"" + Studio.IMAGE + "\"}", holding).text())
        .isEqualTo("3");
    assertThat(tools.spec("weigh").orElseThrow().inputSchema()).doesNotContain("base64");
  }

  private static void checkProgress(Toolset tools) {
    List<String> heard = new CopyOnWriteArrayList<>();
    Task task =
        Task.of("Count")
            .withListener(
                event -> {
                  if (event instanceof Event.ToolProgress report) {
                    heard.add(report.progress().toString());
                  }
                });

    Studio.calling("a", tools, "count", "{\"to\":2}").run(task);

    assertThat(heard).containsExactly("Starting", "1/2 rows", "2/2 rows", "1/2 again");
  }

  private static void checkQuestions(Toolset tools) {
    ToolContext user = answering(question -> answerTo(question.text()));
    assertThat(tools.call("book", "{}", user).text()).isEqualTo("{\"guests\":2} Ada");
    assertThat(tools.call("host", "{\"input\":\"Hi\"}", user).text()).contains("Ada");
    assertThat(tools.call("book", "{}", answering(question -> Answer.declined(""))).text())
        .isEqualTo("DECLINED");
    assertThat(tools.call("book", "{}", answering(question -> Answer.cancelled(""))).text())
        .isEqualTo("CANCELLED");
    assertThat(tools.call("book", "{}").awaitedAnswer().orElseThrow().text())
        .startsWith("The MCP tool book asks: How many?");
  }

  @ParameterizedTest
  @CsvSource({"2025-11-25,3", "2026-07-28,1"})
  void aRunPausesForEachQuestionAndSaysWhatMayBeRepeated(String revision, int bookings) {
    Journal journal = Journal.inMemory();
    Outcome outcome;
    try (McpTools remote = connect(revision)) {
      outcome = booking(remote).run(Task.of("Book").withJournal(journal));
    }
    for (int i = 0; i < 2; i++) {
      assertThat(outcome.status()).isEqualTo(Outcome.Status.WAITING);
      assertThat(answerFirst(journal)).contains("may be called again from its start");
      try (McpTools remote = connect(revision)) {
        outcome = booking(remote).resume(journal);
      }
    }

    assertThat(outcome.text()).isEqualTo("{\"guests\":2} Ada");
    assertThat(studio.bookings).hasValue(bookings);
  }

  @ParameterizedTest
  @CsvSource({"2025-11-25,true", "2025-11-25,false", "2026-07-28,true", "2026-07-28,false"})
  void aServerThatHasForgottenTheCallGetsItAgainOnlyIfTheUserAnswered(
      String revision, boolean answers) {
    Journal journal = Journal.inMemory();
    try (McpTools remote = connect(revision)) {
      booking(remote).run(Task.of("Book").withJournal(journal));
    }
    SavedRun saved = SavedRun.read(journal);
    saved.answer(
        saved.waiting().get(0).id(), "ada", answers ? Answer.of("2") : Answer.declined(""));

    Studio restarted = new Studio();
    try (McpToolServer other = restarted.server().startHttp();
        McpTools remote = McpTools.url(other.uri().toString()).revision(revision).connect()) {
      ToolContext user = answering(question -> Answer.of("Bo"));
      Outcome outcome = booking(remote).resume(journal, task -> task.withContext(user));

      assertThat(outcome.text()).contains(answers ? "{\"guests\":2} Bo" : "not called again");
      assertThat(restarted.bookings).hasValue(answers ? 1 : 0);
    }
  }

  @Test
  void aCallThatStopsAtAQuestionCountsAsAnEffect() {
    try (McpTools remote = connect("2025-11-25")) {
      assertThat(booking(remote).run("Book").effects()).hasSize(1);
    }
  }

  @Test
  void aToolWithEffectsIsNotPausedByAnInnerCallsQuestion() {
    try (McpTools remote = connect("2025-11-25")) {
      Toolset outer =
          Toolset.of(
              ToolSpec.builder("order").description("Charges, and books.").build(),
              (arguments, context) -> remote.toolset().call("book", "{}"));

      Outcome outcome =
          Studio.calling("a", outer, "order", "{}")
              .run(Task.of("Order").withJournal(Journal.inMemory()));

      assertThat(outcome.text()).contains("The run cannot pause for it");
    }
  }

  @Test
  void aRefusalCountsForTheSecondOfTwoEqualCalls() {
    AtomicBoolean willing = new AtomicBoolean(true);
    Asker user = question -> willing.get() ? answerTo(question.text()) : Answer.declined("");
    try (McpTools remote = connect("2025-11-25")) {
      Toolset outer =
          Toolset.of(
              ToolSpec.builder("order").description("Books twice.").build(),
              (arguments, context) -> {
                remote.toolset().call("book", "{}", context);
                willing.set(false);
                return remote.toolset().call("book", "{}", context);
              });

      Studio.calling("a", outer, "order", "{}").run(Task.of("Order").withContext(answering(user)));

      assertThat(studio.bookings).hasValue(1);
    }
  }

  @Test
  void overStdioNoQuestionIsPassedOnWhileAnotherCallMayStillAsk() {
    ToolContext bo = answering(question -> answerTo(question.text()));
    try (McpTools remote =
        McpTools.command(Bank.javaCommand(Studio.class)).revision("2025-11-25").connect()) {
      Toolset tools = remote.toolset();
      assertThat(tools.call("book", "{}").awaitedAnswer()).isPresent();

      assertThat(tools.call("host", "\"Hi\"", bo).text()).doesNotContain("Ada");
      assertThat(tools.call("book", "{}", bo).text()).isEqualTo("{\"guests\":2} Ada");
      assertThat(tools.call("host", "\"Hi\"", bo).text()).contains("Ada");
    }
  }

  @Test
  void overHttpEachQuestionReachesTheUserOfItsOwnCall() {
    try (McpTools remote = connect("2025-11-25")) {
      Toolset tools = remote.toolset();
      ToolContext bo = answering(question -> Answer.of("Bo"));
      ToolContext ada =
          answering(question -> Answer.of("Ada, after " + tools.call("host", "\"Hi\"", bo).text()));

      assertThat(tools.call("host", "\"Hi\"", ada).text()).contains("Ada, after", "Bo");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClientThatCannotAskIsToldSo(boolean stateless) throws Exception {
    try (Pipe pipe = new Pipe(studio.server(), stateless, /* canAsk= */ false)) {
      for (JsonNode reply : List.of(pipe.call("book", "{}"), pipe.call("host", "\"Hi\""))) {
        assertThat(reply.at("/result/isError").asBoolean()).isTrue();
        assertThat(ServerTest.textOf(reply)).contains("cannot ask its user");
      }
    }
  }

  @Test
  void progressNeedsATokenGrowsAndIsThinned() throws Exception {
    try (Pipe pipe = new Pipe(studio.server(), /* stateless= */ false, /* canAsk= */ false)) {
      assertThat(pipe.call("count", "{\"to\":3}").has("result")).isTrue();

      pipe.send(
          """
          {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"count",\
          "arguments":{"to":100000},"_meta":{"progressToken":7}}}""");
      List<JsonNode> reports = new ArrayList<>();
      for (JsonNode next = pipe.next(); !next.has("result"); next = pipe.next()) {
        reports.add(next.get("params"));
      }

      assertThat(reports).hasSizeBetween(21, 200).allMatch(it -> it.at("/progressToken").isInt());
      assertThat(reports.stream().map(it -> it.get("progress").asDouble()))
          .isSorted()
          .doesNotHaveDuplicates();
      assertThat(reports.get(reports.size() - 1).get("message").asText()).isEqualTo("1/2 again");
    }
  }

  @Test
  void aClientThatAsksForALogGetsTheReportsInIt() throws Exception {
    try (Pipe pipe = new Pipe(studio.server(), /* stateless= */ false, /* canAsk= */ false)) {
      pipe.request("logging/setLevel", "\"level\":\"loud\",");
      assertThat(pipe.next().at("/error/code").asInt()).isEqualTo(-32602);
      pipe.request("logging/setLevel", "\"level\":\"warning\",");
      pipe.next();
      assertThat(pipe.call("count", "{\"to\":0}").has("result")).isTrue();
      pipe.request("logging/setLevel", "\"level\":\"info\",");
      pipe.next();

      assertThat(pipe.call("count", "{\"to\":0}").get("params"))
          .isEqualTo(Json.parse("{\"level\":\"info\",\"logger\":\"count\",\"data\":\"Starting\"}"));
    }
  }

  @Test
  void base64NeverBecomesText() throws Exception {
    String blocks =
        """
        [{"type":"image","mimeType":"image/png","data":"AQID"},
        {"type":"image","mimeType":"image/tiff","data":"BAUG"},
        {"type":"resource","resource":{"uri":"file:///a/b.pdf","mimeType":"application/pdf","blob":"BwgJ"}},
        {"type":"resource_link","name":"n","uri":"data:image/png;base64,CgsM"}]""";
    String repeated = "{\"files\":[{\"data\":\"AQID\"},{\"data\":\"BAUG\"}]}";
    String asText = ",{\"type\":\"text\",\"text\":" + Json.quote(repeated) + "}]";
    try (ScriptedMcpServer other = new ScriptedMcpServer();
        McpTools remote = other.client().connect()) {
      for (String more : List.of("", ",\"structuredContent\":" + repeated, ",\"isError\":true")) {
        other.replies("{\"content\":" + blocks.replace("}]", "}" + asText) + more + "}");

        ToolResult result = remote.toolset().call("t", "{}");

        assertThat(result.media()).map(file -> file.name().orElse("")).containsExactly("", "b.pdf");
        assertThat(result.text()).contains("[image image/tiff, not shown: ", "/b.pdf");
        assertThat(result.text() + result.json()).doesNotContain("AQID", "BAUG", "BwgJ", "CgsM");
      }
    }
  }

  @Test
  void aStreamThatBreaksAfterAReportFailsItsCallAtOnce() throws Exception {
    String events =
        """
        event: message
        data: {"jsonrpc":"2.0","method":"notifications/progress"}

        event: message
        data: {

        """;
    try (ScriptedMcpServer other = new ScriptedMcpServer();
        McpTools remote = other.client().callTimeout(Duration.ofSeconds(8)).connect()) {
      other.onCall =
          request ->
              new MockResponse.Builder()
                  .setHeader("Content-Type", "text/event-stream")
                  .body(events)
                  .build();

      assertThat(remote.toolset().call("t", "{}").text()).contains("got no reply");
    }
  }

  @Test
  void aBlockedAgentSaysSo() throws Exception {
    Agent guarded =
        ReActAgent.builder(ScriptedModel.saying("Unused."))
            .name("desk")
            .description("Helps.")
            .inputGuardrail((text, context) -> Verdict.block("No."))
            .build();
    try (Pipe pipe = new Pipe(McpToolServer.builder().agent(guarded), false, false)) {
      assertThat(ServerTest.textOf(pipe.call("desk", "\"Hi\"")))
          .startsWith("desk was blocked by a guardrail.");
    }
  }

  private static Agent booking(McpTools remote) {
    return Studio.calling("a", remote.toolset(), "book", "{}");
  }

  private static String answerFirst(Journal journal) {
    SavedRun saved = SavedRun.read(journal);
    Hold hold = saved.waiting().get(0);
    String text = hold.question().orElseThrow().text();
    saved.answer(hold.id(), "ada", answerTo(text));
    return text;
  }

  @Test
  void aServedAgentTakesFilesAndOpensNoPath() {
    ScriptedModel model = ScriptedModel.saying("A chart.");
    Agent seer = ReActAgent.builder(model).name("seer").description("Sees.").build();
    ToolContext holding = ToolContext.empty().withMedia(List.of(Studio.IMAGE));
    String call = "{\"input\":\"What is it?\",\"attachments\":[\"%s\"]}";
    try (McpToolServer served = McpToolServer.builder().port(0).agent(seer).startHttp();
        McpTools remote = McpTools.url(served.uri().toString()).connect()) {
      Toolset tools = remote.toolset();

      assertThat(tools.call("seer", call.formatted(Studio.IMAGE), holding).text())
          .isEqualTo("A chart.");
      assertThat(tools.call("seer", call.formatted("chart.png")).text())
          .contains("attachments", "data:");
    }
    assertThat(model.requests())
        .flatMap(ChatRequest::messages)
        .flatMap(Message::media)
        .map(Media::id)
        .containsExactly(Studio.IMAGE.id());
  }
}
