package dev.tenon.mcp;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.internal.Json;
import dev.tenon.journal.Journal;
import dev.tenon.mcp.client.McpTools;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import mockwebserver3.MockResponse;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The client against servers that are odd, or fail. */
class ClientTest {
  @AutoClose private final ScriptedMcpServer server = new ScriptedMcpServer();

  ClientTest() throws IOException {}

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void readsEveryPageInWhicheverRevisionTheServerHas(boolean hasSessions) {
    server.hasSessions = hasSessions;
    server.pages =
        cursor ->
            cursor.equals("first")
                ? "{\"tools\":[" + tool("a") + "],\"nextCursor\":\"2\"}"
                : "{\"tools\":[" + tool("b") + "]}";
    server.replies("{\"content\":[],\"structuredContent\":{\"x\":1.000000000000000000010}}");
    String arguments = "{\"n\":12345678901234567890.10,\"m\":1e2}";

    try (McpTools remote = server.client().connect()) {
      assertThat(remote.revision()).isEqualTo(hasSessions ? "2025-06-18" : "2026-07-28");
      assertThat(remote.toolset()).hasToString("Toolset[a, b]");
      assertThat(remote.toolset().call("b", arguments).json())
          .isEqualTo("{\"x\":1.000000000000000000010}");
      assertThat(Json.write(server.calls.get(0).at("/params/arguments"))).isEqualTo(arguments);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anEmptyCursorIsFollowedUnlessItLeadsBackToTheStart(boolean hasSessions) {
    server.hasSessions = hasSessions;
    String first = "{\"tools\":[" + tool("a") + "],\"nextCursor\":\"\"}";
    server.pages = cursor -> cursor.isEmpty() ? "{\"tools\":[" + tool("b") + "]}" : first;
    try (McpTools remote = server.client().connect()) {
      assertThat(remote.toolset()).hasToString("Toolset[a, b]");
    }
    server.pages = cursor -> first;
    try (McpTools remote = server.client().connect()) {
      assertThat(remote.toolset()).hasToString("Toolset[a]");
      assertThat(remote.warnings()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aListThatMayChangeIsAskedForAndNamesStayWithTheirTools(boolean hasSessions) {
    server.hasSessions = hasSessions;
    server.listChanges = true;
    server.lists(tool("a.b"), tool("old"));
    try (McpTools remote = server.client().connect()) {
      Toolset before = remote.toolset();
      assertThat(before.current()).isSameAs(before);

      server.lists(tool("a_b"), tool("a.b"));
      before.current().call("a_b", "{}");

      assertThat(before.current().specs()).hasSize(2).map(ToolSpec::name).doesNotContain("old");
      assertThat(server.calls.get(0).at("/params/name").asText()).isEqualTo("a.b");
      server.pages = cursor -> "{\"tools\":7}";
      assertThat(before.current().specs()).hasSize(2).map(ToolSpec::name).doesNotContain("old");
    }
  }

  @Test
  void aNoticeThatTheListHasChangedIsHeard() {
    server.onCall =
        call ->
            new MockResponse.Builder()
                .setHeader("Content-Type", "text/event-stream")
                .body(
                    """
                    data: {"jsonrpc":"2.0","method":"notifications/tools/list_changed"}

                    data: {"jsonrpc":"2.0","id":%s,"result":{}}

                    """
                        .formatted(call.get("id")))
                .build();
    try (McpTools remote = server.client().connect()) {
      Toolset tools = remote.toolset();
      server.lists(tool("t"), tool("new"));
      assertThat(tools.current()).hasToString("Toolset[t]");

      tools.call("t", "{}");

      assertThat(tools.current()).hasToString("Toolset[t, new]");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          none    | 2 rows           | {'rows':[1,2]}   | 2 rows;{'rows':[1,2]} | {'rows':[1,2]}
          object  | 2 rows           | {'rows':[1,2]}   | 2 rows;{'rows':[1,2]} | {'rows':[1,2]}
          wrapped | 2 rows           | {'result':[1,2]} | 2 rows;[1,2]          | [1,2]
          object  | { 'b':2, 'a':1 } | {'a':1,'b':2}    | {'a':1,'b':2}         | {'a':1,'b':2}
          object  | Stale.;{'a':1}   | {'a':1}          | Stale.;{'a':1}        | {'a':1}
          none    | Got {'a':1}.     | {'a':1}          | Got {'a':1}.          | {'a':1}
          wrapped | x;y              | {'result':['x','y']} | ['x','y']         | ['x','y']
          wrapped | hi               | {'result':'hi'}  | hi                    | 'hi'
          none    | hi               | {'result':'hi'}  | hi                    | 'hi'
          """)
  void textAndStructuredContentAreBothKeptUnlessOneRepeatsTheOther(
      String schema, String blocks, String structured, String text, String json) {
    String output =
        switch (schema) {
          case "object" -> "{'type':'object'}";
          case "wrapped" -> "{'type':'object','properties':{'result':{}},'required':['result']}";
          default -> "null";
        };
    server.lists(("{'name':'t','outputSchema':" + output + "}").replace('\'', '"'));
    ObjectNode reply = Json.object();
    reply.set("structuredContent", Json.parse(structured.replace('\'', '"')));
    ArrayNode content = reply.putArray("content");
    for (String block : blocks.replace('\'', '"').split(";", -1)) {
      content.addObject().put("type", "text").put("text", block);
    }
    try (McpTools remote = server.client().connect()) {
      server.replies(Json.write(reply));
      ToolResult result = remote.toolset().call("t", "{}");
      server.replies(Json.write(reply.put("isError", true)));

      assertThat(result.text()).isEqualTo(text.replace('\'', '"').replace(';', '\n'));
      assertThat(result.json()).isEqualTo(json.replace('\'', '"'));
      assertThat(remote.toolset().call("t", "{}")).hasToString("FAILED: " + result.text());
    }
  }

  @Test
  void aResumedPlanStillRefersIntoAResultThatHasATextToo() {
    server.lists("{\"name\":\"t\",\"outputSchema\":{\"type\":\"object\"}}", tool("send"));
    server.replies(
        "{\"content\":[{\"type\":\"text\",\"text\":\"2 rows\"}],\"structuredContent\":{\"n\":2}}");
    String plan =
        """
        [{"id":"E1","tool":"t","input":{}},{"id":"E2","tool":"send","input":{"n":"#E1.n"}}]""";
    ScriptedModel model = ScriptedModel.saying(plan, "done");
    try (McpTools remote = server.client().connect()) {
      Toolset guarded =
          remote
              .toolset()
              .mapSpecs(it -> it.toBuilder().requiresApproval(it.name().equals("send")).build());
      Agent agent = ReWooAgent.builder(model).tools(guarded).build();
      Journal journal = Journal.inMemory();
      agent.run(Task.of("q").withJournal(journal));
      SavedRun saved = SavedRun.read(journal);
      saved.approve(saved.waiting().get(0).id(), "ann");

      assertThat(agent.resume(journal).text()).isEqualTo("done");
      assertThat(Json.write(server.calls.get(1).at("/params/arguments"))).isEqualTo("{\"n\":2}");
      assertThat(model.prompt(1)).contains("2 rows\n{\"n\":2}");
    }
  }

  @Test
  void aListHasLimits() {
    server.pages = cursor -> "{\"tools\":[],\"nextCursor\":\"again\"}";
    assertThatThrownBy(() -> server.client().connect()).hasMessageContaining("over 100 pages");
    server.lists(Collections.nCopies(1001, tool("a")).toArray(String[]::new));
    assertThatThrownBy(() -> server.client().connect()).hasMessageContaining("over 1000 tools");
    server.pages = cursor -> "{}";
    assertThatThrownBy(() -> server.client().connect()).hasMessageContaining("no list of tools");
  }

  @Test
  void anyNamesBecomeLegalAndDistinctAndStillReachTheirTools() {
    Random random = new Random(8);
    List<String> pieces = List.of("a", ".", "_", "/", "7", "-", "\u00e9", "\n", "x".repeat(40));
    List<String> names = new ArrayList<>(List.of("get.time", "get_time", "files/read"));
    while (names.size() < 40) {
      String name =
          String.join("", random.ints(3, 0, pieces.size()).mapToObj(pieces::get).toList());
      if (!names.contains(name)) {
        names.add(name);
      }
    }
    server.lists(names.stream().map(ClientTest::tool).toArray(String[]::new));

    try (McpTools remote = server.client().prefix("group__").connect()) {
      names.forEach(name -> remote.toolset().call(remote.nameOf(name).orElseThrow(), "{}"));
      assertThat(server.calls).map(call -> call.at("/params/name").asText()).isEqualTo(names);
      assertThat(remote.nameOf("get_time")).contains("group__get_time");
      assertThat(remote.nameOf("files/read")).contains("group__files_read");

      Collections.reverse(names);
      server.lists(names.stream().map(ClientTest::tool).toArray(String[]::new));
      try (McpTools reversed = server.client().prefix("group__").connect()) {
        assertThat(names).allMatch(name -> reversed.nameOf(name).equals(remote.nameOf(name)));
      }
    }
  }

  @Test
  void aToolThatCannotBeUsedCostsOnlyAWarning() {
    server.lists(
        tool("good"),
        tool("good"),
        "7",
        "{\"name\":\"typo\",\"inputSchema\":{\"properties\":{\"a\":{\"type\":\"strng\"}}}}",
        "{\"name\":\"loop\",\"inputSchema\":{\"$ref\":\"#\"}}",
        "{\"name\":\"deep\",\"inputSchema\":" + "{\"items\":".repeat(150) + "{}" + "}".repeat(151),
        "{\"name\":\"huge\",\"description\":\"" + "x".repeat(300_000) + "\"}",
        "{\"name\":\"wordy\",\"description\":\"" + "x".repeat(20_000) + "\"}");

    try (McpTools remote = server.client().connect()) {
      assertThat(remote.toolset().specs()).map(ToolSpec::name).containsExactly("good", "wordy");
      assertThat(remote.toolset().specs().get(1).description()).hasSize(8003);
      assertThat(remote.warnings()).hasSize(6).anyMatch(it -> it.matches(".*typo.*strng.*"));
      assertThat(remote.nameOf("typo")).isEmpty();
    }
  }

  @Test
  void contentBecomesTextAndFiles() {
    try (McpTools remote = server.client().connect()) {
      Map.of(
              """
              {"content":[{"type":"text","text":"a"},{"type":"image","data":"AA==","mimeType":"image/png"},
              {"type":"resource","resource":{"uri":"x:1","text":"b"}},
              {"type":"resource_link","name":"n","uri":"x:2"},{"type":"hologram"}]}""",
              "a\n"
                  + Media.of(new byte[1], "image/png")
                  + "\nb\n[link: n, x:2]\n[hologram, not shown]",
              "{\"content\":[]}",
              "done",
              "{\"isError\":true,\"content\":[{\"type\":\"text\",\"text\":\"no\"}]}",
              "FAILED: no",
              "{\"isError\":true}",
              "FAILED: t failed.")
          .forEach(
              (reply, expected) -> {
                server.replies(reply);
                assertThat(remote.toolset().call("t", "{}")).hasToString(expected);
              });
      server.onCall =
          call -> ScriptedMcpServer.reply(call, 200, "\"error\":{\"code\":1,\"message\":\"No.\"}");
      assertThat(remote.toolset().call("t", "{}"))
          .hasToString("FAILED: t failed at its server. No.");
    }
  }

  @Test
  void aLateCallIsCancelled() throws InterruptedException {
    server.onCall = call -> new MockResponse.Builder().code(202).build();
    try (McpTools remote = server.client().callTimeout(Duration.ofSeconds(1)).connect()) {
      assertThat(remote.toolset().call("t", "{}").failure()).contains(ToolResult.Failure.TIMED_OUT);
      assertThat(server.cancellations.poll(1, MINUTES)).isNotNull();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"hangs up", "fails", "says too much"})
  void aCallWithNoReplyIsNeverSentAgainAndStopsTheRun(String trouble) {
    server.lists(
        "{\"name\":\"t\",\"annotations\":{\"readOnlyHint\":true,\"idempotentHint\":true}}");
    server.onCall =
        call ->
            switch (trouble) {
              case "hangs up" ->
                  new MockResponse.Builder()
                      .onResponseStart(new SocketEffect.CloseSocket())
                      .build();
              case "fails" -> new MockResponse.Builder().code(502).build();
              default -> ScriptedMcpServer.result(call, Json.quote("x".repeat(17 << 20)));
            };
    try (McpTools remote = server.client().connect()) {
      Outcome outcome =
          ReActAgent.builder(ScriptedModel.calling("t", "{}"))
              .tools(remote.toolset())
              .toolAttempts(3)
              .build()
              .run("Go");

      assertThat(outcome.status()).isEqualTo(Outcome.Status.EFFECT_UNKNOWN);
      assertThat(outcome.reason()).startsWith("t got no reply from its server");
      assertThat(server.calls).hasSize(1);
    }
  }

  @Test
  void wrongSettingsAreRefusedWithoutQuotingSecrets() {
    for (String url : List.of("localhost:1/hush", "ftp://a/hush", "http://me:hush@a/", "a hush")) {
      assertThatThrownBy(() -> McpTools.url(url))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageNotContaining("hush");
    }
    assertThatThrownBy(() -> server.client().header("Key", "hush\nHost: a"))
        .hasMessageContaining("Key")
        .hasMessageNotContaining("hush");
    assertThatThrownBy(() -> server.client().env("A", "b")).hasMessageContaining("command");
    assertThatThrownBy(() -> server.client().revision("2025-11-26"))
        .hasMessageContaining("2025-11-25");
    assertThatThrownBy(McpTools::command).hasMessageContaining("must not be empty");
  }

  private static String tool(String name) {
    return "{\"name\":" + Json.quote(name) + ",\"inputSchema\":{\"type\":\"object\"}}";
  }
}
