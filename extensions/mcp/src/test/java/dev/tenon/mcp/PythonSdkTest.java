package dev.tenon.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.mcp.client.McpTools;
import dev.tenon.mcp.client.McpToolsBuilder;
import dev.tenon.mcp.server.McpToolServer;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Asker;
import dev.tenon.tool.Media;
import dev.tenon.tool.Progress;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.Toolset;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Both directions against the official Python SDK. */
@Tag("wide")
class PythonSdkTest {
  @ParameterizedTest
  @CsvSource({
    "stdio, legacy, 2025-11-25",
    "stdio, auto, 2026-07-28",
    "http, legacy, 2025-11-25",
    "http, auto, 2026-07-28"
  })
  void itsClientUsesOurServer(String transport, String mode, String revision, @TempDir Path folder)
      throws Exception {
    Bank bank = new Bank();
    JsonNode seen;
    try (McpToolServer server = bank.server().startHttp()) {
      List<String> command = Peers.python("sdk_client.py", mode);
      command.addAll(transport.equals("http") ? List.of(server.uri().toString()) : Bank.command());
      String output = Peers.output(command, folder);
      assertThat(output).contains("{\"revision\"");
      seen = Json.parse(output.substring(output.indexOf("{\"revision\"")));
    }

    assertThat(seen.get("revision").asText()).isEqualTo(revision);
    assertThat(seen.get("tools")).hasSize(bank.tools().specs().size() + 1);
    assertThat(seen.at("/exact/text").asText())
        .isEqualTo("{\"amount\":12345678901234567.890,\"id\":9007199254740993}");
    assertThat(seen.at("/exact/value/result/id").asLong()).isEqualTo(9007199254740993L);
    assertThat(seen.at("/fraction/error").asBoolean()).isTrue();
    assertThat(seen.at("/fraction/text").asText())
        .isEqualTo(bank.tools().call("twice", "{\"n\":5.7}").text());
    assertThat(seen.at("/printing/value/result").asText()).isEqualTo("h\u00e9 \ud83d\ude00");
    assertThat(seen.at("/tree/value/result/children/0/name").asText()).isEqualTo("leaf");
    assertThat(seen.at("/questions/0").asText()).endsWith("refund {\"order\":\"o1<U+202E>\"}");
    assertThat(seen.at("/approved/text").asText()).isEqualTo("refunded o1\u202e");
    assertThat(seen.at("/denied/text").asText()).contains("did not run");
    assertThat(seen.at("/questions/2").asText()).endsWith("refund {\"order\":\"o2\"}");
    assertThat(seen.at("/agent/text").asText()).isEqualTo("refunded o2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2025-11-25", "2026-07-28"})
  void ourClientStartsItsServer(String revision) throws Exception {
    check(McpTools.command(Peers.python("sdk_server.py", "stdio")), revision);
  }

  @ParameterizedTest
  @CsvSource({"http, 2024-11-05 2025-03-26 2025-06-18 2025-11-25 2026-07-28", "sse, 2024-11-05"})
  void ourClientReachesItsServer(String transport, String revisions) throws Exception {
    Process server =
        new ProcessBuilder(Peers.python("sdk_server.py", transport))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      String base = "http://127.0.0.1:" + server.inputReader(UTF_8).readLine();
      for (String revision : revisions.split(" ", -1)) {
        check(
            transport.equals("sse") ? McpTools.sseUrl(base + "/sse") : McpTools.url(base + "/mcp"),
            revision);
      }
    } finally {
      server.destroyForcibly();
    }
  }

  private static void check(McpToolsBuilder client, String revision) {
    try (McpTools remote = client.revision(revision).connect()) {
      Toolset tools = remote.toolset();

      assertThat(remote.revision()).isEqualTo(revision);
      assertThat(remote.warnings()).isEmpty();
      assertThat(tools.call("math_next", "{\"n\":123456789012345678901234567890}").json())
          .isEqualTo("123456789012345678901234567891");
      assertThat(tools.call("math_next", "{\"n\":5.7}").toString()).startsWith("BAD_ARGUMENTS");
      assertThat(tools.call("upstairs", "{\"place\":{\"city\":\"Troms\u00f8\"}}").json())
          .isEqualTo("{\"city\":\"Troms\u00f8\",\"floor\":1}");
      assertThat(tools.call("picture", "").media())
          .containsExactly(Media.of("png".getBytes(UTF_8), "image/png"));
      List<Progress> heard = new CopyOnWriteArrayList<>();
      tools.call("slow", "", ToolContext.empty().withProgress(heard::add));
      assertThat(heard).containsExactly(Progress.of(1, 2, "half"));
      if (revision.compareTo("2025-06-18") >= 0) {
        ToolContext user =
            ToolContext.of(Asker.class, question -> Answer.of("{\"city\":\"Oslo\"}"));
        assertThat(tools.call("where", "", user).text()).isEqualTo("Oslo");
      }
      assertThat(tools.call("broken", "").toString()).startsWith("FAILED").contains("out of paper");
    }
  }
}
