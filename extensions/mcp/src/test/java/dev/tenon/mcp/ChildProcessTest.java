package dev.tenon.mcp;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.mcp.client.McpConnectionException;
import dev.tenon.mcp.client.McpTools;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tenon's client with Tenon's stdio server as its child. */
class ChildProcessTest {
  @Test
  void aChildFromStartToEnd() throws Exception {
    List<ProcessHandle> family = new ArrayList<>();
    Toolset tools;
    try (McpTools remote = McpTools.command(Bank.command()).env("ASKED_FOR", "1").connect()) {
      tools = remote.toolset();
      assertThat(tools.call("shout", "\"h\u00e9 \ud83d\ude00\"").text())
          .isEqualTo("h\u00e9 \ud83d\ude00");
      assertThat(tools.call("listen", "").text()).isEqualTo("-1");

      assertThat(System.getenv()).containsKey("UNASKED_API_KEY");
      assertThat(tools.call("variables", "").text())
          .contains("\"ASKED_FOR\"", "\"PATH\"")
          .doesNotContain("UNASKED_API_KEY");

      ToolResult crashed = tools.call("crash", "");
      assertThat(crashed.failure()).contains(ToolResult.Failure.TIMED_OUT);
      assertThat(crashed.text()).contains("effect is unknown").doesNotContain("secret");

      // The next call starts another.
      ToolResult spawned = tools.call("spawn", "");
      assertThat(spawned.isError()).as(spawned.text()).isFalse();
      for (JsonNode id : Json.parse(spawned.json())) {
        family.add(ProcessHandle.of(id.asLong()).orElseThrow());
      }
    }

    assertThat(family).hasSize(2);
    for (ProcessHandle process : family) {
      assertThat(process.onExit().get(1, MINUTES).isAlive()).isFalse();
    }
    assertThat(tools.call("twice", "1").text()).contains("has been closed");
  }

  @Test
  void theStatelessRevisionWorksOverPipes() {
    try (McpTools remote = McpTools.command(Bank.command()).revision("2026-07-28").connect()) {
      String entry = "{\"amount\":0.10000000000000000000010,\"id\":9007199254740993}";
      assertThat(remote.toolset().call("echo", entry).json()).isEqualTo(entry);
    }
  }

  @Test
  void aChildThatCannotStartSaysWhy() {
    assertThatThrownBy(() -> McpTools.command("no-such-program", "--key=hush").connect())
        .isInstanceOf(McpConnectionException.class)
        .hasMessageContainingAll("no-such-program", "cannot be started")
        .hasMessageNotContaining("hush");
    assertThatThrownBy(() -> McpTools.command(Bank.command().get(0), "NoSuchClass").connect())
        .hasMessageContainingAll("ended with status 1", "NoSuchClass");
  }

  @Test
  void aSilentChildIsEnded() {
    List<ProcessHandle> before = ProcessHandle.current().children().toList();

    assertThatThrownBy(
            () ->
                McpTools.command(Bank.javaCommand(Bank.Sleeper.class))
                    .connectTimeout(Duration.ofMillis(200))
                    .connect())
        .hasMessageContaining("did not answer within 200 ms");
    assertThat(ProcessHandle.current().children().filter(child -> !before.contains(child)))
        .isEmpty();
  }
}
