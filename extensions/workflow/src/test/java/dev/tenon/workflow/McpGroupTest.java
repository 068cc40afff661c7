package dev.tenon.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.mcp.server.McpToolServer;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
    String freeing = OVER_HTTP.replace("requires_approval: true", "accepts_untrusted: [account]");
    try (Workflow wary =
        from(freeing).override("function_groups.far.untrusted", "true").loadWithoutKeys()) {
      assertThat(wary.tools().specs()).allMatch(ToolSpec::untrusted);
      assertThat(wary.tools().spec("far__pay").orElseThrow().acceptsUntrusted())
          .containsExactly("account");
    }
    String marking = OVER_HTTP.replace("requires_approval: true", "untrusted: true");
    try (Workflow one =
        from(marking).override("function_groups.far.untrusted", "false").loadWithoutKeys()) {
      assertThat(one.tools().specs())
          .filteredOn(ToolSpec::untrusted)
          .extracting(ToolSpec::name)
          .containsExactly("far__pay");
    }
    assertThatThrownBy(from(OVER_HTTP.replace("pay:", "pey:"))::loadWithoutKeys)
        .hasMessageContaining("Did you mean pay?");
  }

  @ParameterizedTest
  @CsvSource({"far, far__a far__b far__new", "far__a, far__a"})
  void aToolThatAServerAddsIsKnownFromTheNextRunOnToAnAgentWithTheWholeGroup(
      String named, String known) throws IOException {
    List<String> listed = new CopyOnWriteArrayList<>(List.of("a", "b", "broken"));
    ScriptedModel model = ScriptedModel.saying("one", "two");
    String file =
        """
        function_groups:
          far: {_type: mcp_client, server: {url: "${URL}"}, exclude: [broken]}
        workflow: {_type: tool_calling_agent, tool_names: [%s]}
        """;
    try (MockWebServer changing = listing(listed);
        Workflow workflow = from(file.formatted(named)).model(model).load()) {
      workflow.agent().run("q");
      int asked = changing.getRequestCount();
      listed.add("new");
      workflow.agent().run("q");

      assertThat(changing.getRequestCount()).isEqualTo(asked + 1);
    }
    assertThat(model.requests().get(0).tools()).map(ToolSpec::name).doesNotContain("far__new");
    assertThat(model.requests().get(1).tools())
        .map(ToolSpec::name)
        .containsExactlyInAnyOrder(known.split(" ", -1));
  }

  private MockWebServer listing(List<String> tools) throws IOException {
    MockWebServer web = new MockWebServer();
    web.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            JsonNode id = Json.parse(request.getBody().utf8()).get("id");
            if (id == null) {
              return new MockResponse.Builder().code(202).build();
            }
            // One result does for both initialize and tools/list.
            ObjectNode reply = Json.object().put("jsonrpc", "2.0").set("id", id);
            ObjectNode result = reply.putObject("result").put("protocolVersion", "2025-11-25");
            result.putObject("capabilities").putObject("tools").put("listChanged", true);
            tools.forEach(name -> result.withArray("tools").addObject().put("name", name));
            return new MockResponse.Builder()
                .setHeader("Content-Type", "application/json")
                .body(Json.write(reply))
                .build();
          }
        });
    web.start(InetAddress.getLoopbackAddress(), 0);
    environment.put("URL", web.url("/mcp").toString());
    return web;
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
  void validatingKnowsThatAGroupMayBeUntrusted() throws IOException {
    Workflow checked =
        from(OVER_STDIO).override("function_groups.far.untrusted", "true").validate();

    assertThat(checked.warnings()).noneMatch(warning -> warning.contains("unknown option"));
    assertThat(checked.tools().spec("far__tools").orElseThrow().untrusted()).isTrue();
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
