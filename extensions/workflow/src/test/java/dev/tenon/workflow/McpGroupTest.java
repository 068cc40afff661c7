package dev.tenon.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.mcp.server.McpToolServer;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class McpGroupTest extends WorkflowFixture {
  private static final String TOKEN = "0123456789abcdef";
  private static final String OVER_HTTP =
      """
      function_groups:
        far:
          _type: mcp_client
          server:
            transport: streamable-http
            url: ${URL}
            custom_headers: {Authorization: "Bearer 0123456789abcdef"}
          tool_call_timeout: 7.5
          exclude: [broken]
          tool_overrides:
            shout: {alias: yell, description: Yells.}
            pay: {requires_approval: true}
      workflow:
        _type: tool_calling_agent
        tool_names: [far]
        return_direct: [far__yell]
      """;
  private static final String OVER_STDIO =
      """
      function_groups:
        far:
          _type: mcp_client
          server:
            command: no-such-program
            args: [--version, 1.10, ""]
            env: {DATABASE: hush}
      functions:
        chain:
          _type: sequential_executor
          tool_list: [far__first, far__second]
      workflow:
        _type: router_agent
        branches: [far__any, chain]
      """;

  @AutoClose private final McpToolServer server = serve();

  @Test
  void aServersToolsAreAGroup() throws IOException {
    Toolset tools;
    try (Workflow workflow =
        from(OVER_HTTP).model(ScriptedModel.calling("far__yell", "\"hi\"")).load()) {
      tools = workflow.tools();
      ToolSpec yell = tools.spec("far__yell").orElseThrow();

      assertThat(workflow.warnings()).isEmpty();
      assertThat(workflow.agent().run("Yell").text()).isEqualTo("HI");
      assertThat(tools).hasToString("Toolset[far__yell, far__pay, far__hours]");
      assertThat(yell.description()).isEqualTo("Yells.");
      assertThat(yell.timeout()).contains(Duration.ofMillis(7500));
      assertThat(yell.readOnly()).isFalse();
      assertThat(tools.call("far__pay", "{\"cents\":1,\"account\":\"a\"}").awaitedApproval())
          .isPresent();
    }
    assertThat(tools.call("far__hours", "").text()).contains("closed");

    try (Workflow trusting =
        from(OVER_HTTP).override("function_groups.far.trust_hints", "true").loadWithoutKeys()) {
      assertThat(trusting.tools().spec("far__yell").orElseThrow().readOnly()).isTrue();
    }
    assertThatThrownBy(from(OVER_HTTP.replace("pay:", "pey:"))::loadWithoutKeys)
        .hasMessageContaining("Did you mean pay?");
  }

  @Test
  void aTimeMayBeAnIsoDuration() throws IOException {
    try (Workflow workflow = from(OVER_HTTP.replace("7.5", "PT2M")).loadWithoutKeys()) {
      assertThat(workflow.tools().specs().get(0).timeout()).contains(Duration.ofMinutes(2));
    }
    assertThatThrownBy(from(OVER_HTTP.replace("7.5", "P2"))::validate).hasMessageContaining("PT2M");
  }

  @Test
  void validatingReachesNoServer() throws IOException {
    server.close();
    assertThat(warningsOf(from(OVER_HTTP))).isEmpty();
    assertThatThrownBy(from(OVER_HTTP)::loadWithoutKeys).hasMessageContaining("Nothing answers");

    Workflow checked = from(OVER_STDIO).validate();
    assertThat(checked.tools().call("far__tools", "1").text()).contains("only validated");
    assertThat(checked.effectiveConfig()).contains("DATABASE").doesNotContain("hush");
    assertThatThrownBy(from(OVER_STDIO)::loadWithoutKeys)
        .isInstanceOfSatisfying(
            WorkflowException.class,
            e ->
                assertThat(e.errors())
                    .singleElement()
                    .asString()
                    .contains("config.yml:4", "no-such-program", "cannot be started"));
  }

  @Test
  void mistakesAreFoundWithoutTheServer() throws IOException {
    assertThat(errorsWith("server.transport", "stdoi")).contains("Did you mean stdio?");
    assertThat(errorsWith("server.transport", "sse")).contains("server.url is missing");
    assertThat(errorsWith("server.url", "http://localhost/mcp")).contains("does not go with");
    assertThat(errorsWith("server.custom_headers.A", "b")).contains("over HTTP");
    assertThat(errorsWith("tool_call_timeout", "0")).contains("must be positive");
    assertThat(errorsWith("reconnect_max_backoff", "0.1")).contains("first pause");
    assertThat(errorsWith("tool_overrides.a.alias", "b c")).contains("cannot be a tool's name");
    assertThat(errorsWith("include", "first,second")).contains("far__any");
    assertThat(
            warningsOf(from(OVER_STDIO).override("function_groups.far.server.auth_provider", "x")))
        .anyMatch(warning -> warning.contains("auth_provider: not supported"));
  }

  private String errorsWith(String option, String value) throws IOException {
    return String.join(
        "\n", errorsOf(from(OVER_STDIO).override("function_groups.far." + option, value)));
  }

  private McpToolServer serve() {
    McpToolServer started =
        McpToolServer.builder().tools(ShopToolset.of(shop)).token(TOKEN).port(0).startHttp();
    environment.put("URL", started.uri().toString());
    return started;
  }
}
