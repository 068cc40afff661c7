package dev.tenon.mcp;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.mcp.client.McpTools;
import dev.tenon.mcp.server.McpToolServer;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Asker;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolFunction;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.nio.file.Path;
import java.time.Duration;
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
  private static final String ANY = "{\"type\":\"object\",\"additionalProperties\":true}";
  private static final String SCHEMA =
      """
      {"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object",
      "$defs":{"address":{"type":"object","properties":{"city":{"type":"string"}}}},
      "properties":{"address":{"$ref":"#/$defs/address"}},"additionalProperties":false}""";

  private static final String ACCOUNT =
      """
      "username":{"type":"string"},"email":{"type":"string"}""";
  private static final String DEFAULTS =
      """
      "name":{"type":"string","default":"John Doe"},"age":{"type":"integer","default":30},
      "score":{"type":"number","default":95.5},"verified":{"type":"boolean","default":true},
      "status":{"type":"string","enum":["active","inactive","pending"],"default":"active"}""";
  private static final String CHOICES =
      """
      "untitledSingle":{"type":"string","enum":["option1","option2"]},
      "titledSingle":{"type":"string","oneOf":[{"const":"value1","title":"One"}]},
      "legacyEnum":{"type":"string","enum":["opt1"],"enumNames":["One"]},
      "untitledMulti":{"type":"array","items":{"type":"string","enum":["option1","option2"]}},
      "titledMulti":{"type":"array","items":{"anyOf":[{"const":"value1","title":"One"},
      {"const":"value2","title":"Two"}]}}""";

  @TempDir Path folder;

  /** The client that the suite starts. It calls each tool of the server at the given address. */
  public static void main(String[] arguments) {
    try (McpTools remote =
        McpTools.url(arguments[0]).callTimeout(Duration.ofSeconds(20)).connect()) {
      for (ToolSpec tool : remote.toolset().specs()) {
        String given = tool.inputSchema().contains("\"a\"") ? "{\"a\":2,\"b\":3}" : "{}";
        ToolContext user = ToolContext.of(Asker.class, question -> Answer.of("{}"));
        System.out.println(remote.toolset().call(tool.name(), given, user));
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
            tool("json_schema_2020_12_tool", SCHEMA, ToolResult.done()),
            giving("test_image_content", ToolResult.of(Studio.IMAGE)),
            giving("test_audio_content", ToolResult.of(Studio.AUDIO)),
            giving("test_embedded_resource", ToolResult.of(Studio.PDF)),
            giving(
                "test_multiple_content_types",
                ToolResult.ofText("Two files.").withMedia(Studio.IMAGE, Studio.PDF)),
            reporting("test_tool_with_logging"),
            reporting("test_tool_with_progress"),
            asking("test_elicitation", ACCOUNT),
            asking("test_elicitation_sep1034_defaults", DEFAULTS),
            asking("test_elicitation_sep1330_enums", CHOICES));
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
            "tools-call-image",
            "tools-call-audio",
            "tools-call-embedded-resource",
            "tools-call-mixed-content",
            "logging-set-level",
            "tools-call-with-logging",
            "tools-call-with-progress",
            "tools-call-elicitation",
            "elicitation-sep1034-defaults",
            "elicitation-sep1330-enums",
            "json-schema-2020-12",
            "server-sse-multiple-streams",
            "dns-rebinding-protection");
  }

  @ParameterizedTest
  @ValueSource(strings = {"initialize", "tools_call", "elicitation-sep1034-client-defaults"})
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

  private static Toolset giving(String name, ToolResult result) {
    return tool(name, ANY, result);
  }

  private static Toolset reporting(String name) {
    return tool(
        name,
        ANY,
        (arguments, context) -> {
          List.of(0, 50, 100).forEach(done -> context.progress(done, 100, "Working"));
          return ToolResult.done();
        });
  }

  private static Toolset asking(String name, String fields) {
    Question form = Question.form("Who?", "{\"type\":\"object\",\"properties\":{" + fields + "}}");
    return tool(name, ANY, (arguments, context) -> ToolResult.ofText(context.ask(form).text()));
  }

  private static Toolset tool(String name, String schema, ToolResult result) {
    return tool(name, schema, (arguments, context) -> result);
  }

  private static Toolset tool(String name, String schema, ToolFunction function) {
    ToolSpec spec =
        ToolSpec.builder(name).description("For the suite.").inputSchema(schema).build();
    return Toolset.of(spec, function);
  }
}
