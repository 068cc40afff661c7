package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ToolRoutesTest extends ServerTest {
  private static final String SIX_BY_SEVEN = "{'a':6,'b':7}";

  private final Till till = new Till();
  private final Toolset spare = Agents.tool("salaries", "Lists them.", "{}", in -> "secret");
  private final Toolset all = Toolset.join(Agents.multiply(), till.toolsWithoutApproval(), spare);
  private final List<String> passed = new CopyOnWriteArrayList<>();

  @Test
  void byDefaultOnlyTheAgentsReadOnlyToolsAreThere() {
    serve(AgentServer.builder(till.agentWithoutApproval()).tools(all));
    assertThat(listed()).containsExactly("multiply");
    assertThat(client.post("/v1/tools/multiply", SIX_BY_SEVEN).at("/value")).isEqualTo("42");
    assertThat(client.post("/v1/tools/salaries", "{}").status()).isEqualTo(404);
    assertThat(client.post("/v1/tools/refund", Till.ARGUMENTS).at("/message"))
        .contains("only the tools that GET /v1/tools lists");
    assertThat(till.paid).isEmpty();
  }

  @Test
  void theBuilderOpensAllOrNone() {
    Agent agent = till.agentWithoutApproval();
    serve(agent);
    assertThat(listed()).isEmpty();
    serve(AgentServer.builder(agent).tools(all).toolRoutes(ToolAccess.NONE));
    assertThat(listed()).isEmpty();
    serve(AgentServer.builder(agent).toolRoutes(ToolAccess.ALL));
    assertThat(listed()).containsExactly("multiply", "refund");
    serve(AgentServer.builder(agent).tools(all).toolRoutes(ToolAccess.ALL));
    assertThat(listed()).containsExactly("multiply", "refund", "salaries");
    assertThat(client.post("/v1/tools/refund", Till.ARGUMENTS).at("/value")).isEqualTo("paid");
  }

  @Test
  void aCallPassesEveryInterceptorOnTheWayToTheTool() {
    Agent branch =
        ReActAgent.builder(ScriptedModel.saying())
            .name("sums")
            .description("Multiplies.")
            .tools(Agents.multiply().withInterceptor(noting("the agent's toolset")))
            .toolInterceptor(noting("branch"))
            .build();
    Agent router =
        RouterAgent.builder(ScriptedModel.saying())
            .branch(branch)
            .toolInterceptor(noting("router"))
            .build();
    serve(
        AgentServer.builder(router)
            .tools(Agents.multiply().withInterceptor(noting("the server's toolset"))));

    assertThat(client.post("/v1/tools/multiply", SIX_BY_SEVEN).at("/value")).isEqualTo("42");
    assertThat(passed)
        .containsExactly("router", "branch", "the agent's toolset", "the server's toolset");
  }

  @Test
  void theAgentsInterceptorRefusesEvenWhenAllIsOpen() {
    Agent agent =
        ReActAgent.builder(ScriptedModel.saying())
            .tools(till.toolsWithoutApproval())
            .toolInterceptor(chain -> ToolResult.error(ToolResult.Failure.REFUSED, "Not today."))
            .build();
    serve(AgentServer.builder(agent).tools(all).toolRoutes(ToolAccess.ALL));
    assertThat(client.post("/v1/tools/refund", Till.ARGUMENTS).status()).isEqualTo(403);
    assertThat(client.post("/v1/tools/salaries", "{}").at("/message")).isEqualTo("Not today.");
    assertThat(till.paid).isEmpty();
  }

  @Test
  void noSettingLeadsAroundAnApproval() {
    serve(AgentServer.builder(till.agent()).toolRoutes(ToolAccess.ALL));
    assertThat(client.post("/v1/tools/refund", Till.ARGUMENTS).status()).isEqualTo(403);
    serve(AgentServer.builder(till.agent()).tools(all).toolRoutes(ToolAccess.ALL));
    assertThat(client.post("/v1/tools/refund", Till.ARGUMENTS).status()).isEqualTo(404);
    assertThat(till.paid).isEmpty();
  }

  @Test
  void aLibrarysMessageReachesNoClient() {
    Toolset broken = Agents.tool("find", "Finds.", "{}", in -> "" + URI.create("db hunter2"));
    ScriptedModel model = ScriptedModel.calling("find", "{}").thenSays("No luck.");
    serve(AgentServer.builder(Agents.react(model, broken)).tools(broken));
    try (Logged log = new Logged()) {
      assertThat(client.post("/v1/tools/find", "{}").body())
          .contains("tool_error")
          .doesNotContain("hunter2");
      assertThat(client.post("/generate/full", Client.HELLO).body())
          .contains("TOOL_END")
          .doesNotContain("hunter2");
      assertThat(log.text()).contains("Illegal character");
    }
  }

  private List<String> listed() {
    return client
        .get("/v1/tools")
        .json()
        .path("tools")
        .valueStream()
        .map(tool -> tool.path("name").asText())
        .toList();
  }

  private ToolInterceptor noting(String name) {
    return chain -> {
      passed.add(name);
      return chain.proceed();
    };
  }
}
