package dev.tenon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class McpCommandTest extends CommandFixture {
  private static final String HANDSHAKE =
      """
      {"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      {"jsonrpc":"2.0","id":1,"method":"tools/list"}
      """;
  private static final String WORKFLOW =
      """
      function_groups:
        math: {_type: calculator, include: [add]}
      functions:
        hello: {_type: greet}
      workflow: {_type: sequential_executor, tool_list: [hello, hello], workflow_alias: twice}
      """;

  @Test
  void servesAFilesFunctionsAndItsAgent() throws IOException {
    write("Greeter.java", GREETER);
    write("config.yml", WORKFLOW);
    input =
        HANDSHAKE
            + """
            {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"twice","arguments":{"input":"Ada"}}}
            """;

    List<JsonNode> all = serve("--name", "desk");
    assertThat(all.get(0).at("/result/serverInfo/name").asText()).isEqualTo("desk");
    assertThat(all.get(1).findValuesAsText("name")).contains("hello", "math__add", "twice");
    assertThat(all.get(2).at("/result/content/0/text").asText())
        .isEqualTo("\u00a1Hola, \u00a1Hola, Ada!!");

    List<JsonNode> some = serve("--tool_names", "math");
    assertThat(some.get(1).findValuesAsText("name")).containsExactly("math__add");
    assertThat(some.get(2).at("/error/code").asInt()).isEqualTo(-32602);
  }

  @Test
  void oneTenonUsesAnotherAsItsChild() throws IOException {
    List<String> arguments =
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "mcp",
            "serve",
            "--tools",
            write("Greeter.java", GREETER).toString());
    write(
        "config.yml",
        """
        function_groups:
          far:
            _type: mcp_client
            server: {command: '%s', args: %s, env: {TENON_CACHE: '${TENON_CACHE}'}}
        workflow: {_type: react_agent, tool_names: [far]}
        """
            .formatted(java(), arguments.stream().map(Json::quote).toList()));
    List<ProcessHandle> before = ProcessHandle.current().children().toList();

    assertThat(tenon("validate", "--config_file", "config.yml").status()).isZero();
    assertThat(ProcessHandle.current().children().filter(it -> !before.contains(it))).isEmpty();
    Result result = tenon("call", "--config_file", "config.yml", "far__greet", "\"Ada\"");
    assertThat(result.out()).as(result.err()).isEqualTo("\u00a1Hola, Ada!\n");
  }

  @Test
  void otherCommandsLoadNothingOfMcp() throws Exception {
    Path config = write("config.yml", "workflow: {_type: calculate}");
    Path classes = folder.resolve("classes.log");
    Process process =
        new ProcessBuilder(
                java(),
                "-XX:TieredStopAtLevel=1",
                "-verbose:class",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "validate",
                "--config_file",
                config.toString())
            .redirectErrorStream(true)
            .redirectOutput(classes.toFile())
            .start();

    assertThat(process.waitFor()).isZero();
    assertThat(Files.readAllLines(classes))
        .anyMatch(line -> line.contains("dev.tenon.cli.McpServeCommand "))
        .noneMatch(
            line -> line.matches(".*] (dev.tenon.mcp|io.modelcontextprotocol|reactor)\\..*"));
  }

  @Test
  void wrongUsageIsExplained() {
    assertRefused(tenon("mcp"), "subcommand", "  serve  ");
    assertRefused(tenon("mcp", "--tools", "A.java"), "--tools", "  serve  ");
    assertRefused(tenon("mcp", "serve", "--transport", "sse"), "streamable-http");
    assertRefused(tenon("mcp", "serve", "--transport", "stdio", "--port", "0"), "--port");
    assertRefused(tenon("mcp", "serve", "--tool_names", "calculat"), "Did you mean calculate?");
    environment.put("TENON_TOKEN", "short");
    assertRefused(tenon("mcp", "serve", "--port", "0"), "TENON_TOKEN", "16");
  }

  private List<JsonNode> serve(String option, String value) {
    Result result =
        tenon(
            "mcp",
            "serve",
            "--config_file",
            "config.yml",
            "--tools",
            "Greeter.java",
            option,
            value);
    assertThat(result.status()).as(result.err()).isZero();
    return result.out().lines().map(Json::parse).toList();
  }

  private static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }
}
