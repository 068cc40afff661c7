package dev.tenon.mcp;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.mcp.client.McpTools;
import dev.tenon.mcp.server.McpToolServer;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MCP's conformance suite. tests/README.md says why the other scenarios do not pass. */
@Tag("wide")
public class ConformanceTest {
  private static final String SCHEMA =
      """
      {"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object",
      "$defs":{"address":{"type":"object","properties":{"city":{"type":"string"}}}},
      "properties":{"address":{"$ref":"#/$defs/address"}},"additionalProperties":false}""";

  @TempDir Path folder;

  /** The client that the suite starts. It calls each tool of the server at the given address. */
  public static void main(String[] arguments) {
    try (McpTools remote = McpTools.url(arguments[0]).connect()) {
      for (ToolSpec tool : remote.toolset().specs()) {
        System.out.println(remote.toolset().call(tool.name(), "{\"a\":2,\"b\":3}"));
      }
    }
  }

  @Test
  void theServerPassesExactlyTheseScenarios() throws Exception {
    Toolset tools =
        Toolset.join(
            tool("test_simple_text", "{\"type\":\"object\"}", ToolResult.ofText("Some text.")),
            tool(
                "test_error_handling",
                "{\"type\":\"object\"}",
                ToolResult.error(ToolResult.Failure.FAILED, "It failed.")),
            tool("json_schema_2020_12_tool", SCHEMA, ToolResult.done()));
    String report;
    try (McpToolServer server = McpToolServer.builder().tools(tools).port(0).startHttp()) {
      String url = server.uri().toString();
      report = Peers.output(Peers.conformance("server", "--url", url, "--suite", "all"), folder);
    }

    assertThat(
            Pattern.compile("(?m)^\\S+ (\\S+): [1-9]\\d* passed, 0 failed")
                .matcher(report)
                .results())
        .as(report)
        .map(match -> match.group(1))
        .containsExactlyInAnyOrder(
            "server-initialize",
            "ping",
            "tools-list",
            "tools-call-simple-text",
            "tools-call-error",
            "json-schema-2020-12",
            "server-sse-multiple-streams",
            "dns-rebinding-protection");
  }

  @ParameterizedTest
  @ValueSource(strings = {"initialize", "tools_call"})
  void theClientPasses(String scenario) throws Exception {
    String command =
        Bank.javaCommand(ConformanceTest.class).stream()
            .map(word -> "'" + word + "'")
            .collect(joining(" "));
    List<String> suite =
        Peers.conformance(
            "client", "--command", command, "--scenario", scenario, "--timeout", "120000");

    assertThat(Peers.output(suite, folder)).containsPattern("Passed: ([1-9])/\\1, 0 failed");
  }

  private static Toolset tool(String name, String schema, ToolResult result) {
    ToolSpec spec =
        ToolSpec.builder(name).description("For the suite.").inputSchema(schema).build();
    return Toolset.of(spec, (arguments, context) -> result);
  }
}
