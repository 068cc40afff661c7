package dev.tenon.mcp;

import static dev.tenon.helpers.Timers.passTenMinutes;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.mcp.internal.Protocol;
import dev.tenon.mcp.server.McpToolServer;
import dev.tenon.server.AgentServer;
import dev.tenon.server.ToolAccess;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A tool that a client calls with no model between has ten minutes, as in a run. */
class DefaultTimeoutTest {
  private final CountDownLatch entered = new CountDownLatch(1);
  private final CompletableFuture<ToolResult> released = new CompletableFuture<>();

  @AfterEach
  void release() {
    released.complete(ToolResult.done());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aHungToolIsLeftBehind(boolean readOnly) throws Exception {
    try (Pipe pipe = serve(deafToInterrupts(readOnly))) {
      pipe.start("hang", "{}");
      assertThat(entered.await(1, MINUTES)).isTrue();
      passTenMinutes();

      JsonNode result = pipe.next().get("result");
      assertThat(result.get("isError").asBoolean()).isTrue();
      assertThat(result.at("/content/0/text").asText()).contains("600 s", "declares a timeout");
      assertThat(result.path("_meta").has(Protocol.EFFECT_UNKNOWN)).isEqualTo(!readOnly);
    }
  }

  @Test
  void aTimedToolSeesWhatItsInterceptorPutOnTheThread() throws Exception {
    ThreadLocal<String> tenant = new ThreadLocal<>();
    Toolset tools =
        Toolset.of(
                ToolSpec.builder("who").build(),
                (arguments, context) -> ToolResult.ofText(tenant.get()))
            .withInterceptor(
                chain -> {
                  tenant.set("acme");
                  return chain.proceed();
                });

    try (Pipe pipe = serve(tools)) {
      assertThat(pipe.call("who", "{}").at("/result/content/0/text").asText()).isEqualTo("acme");
    }
  }

  @Test
  void theAgentServersRouteHasTheSameTimeout() throws Exception {
    var agent = ReActAgent.builder(ScriptedModel.saying()).tools(deafToInterrupts(false)).build();
    try (AgentServer server =
        AgentServer.builder(agent).toolRoutes(ToolAccess.ALL).port(0).start()) {
      HttpRequest call =
          HttpRequest.newBuilder(server.uri().resolve("/v1/tools/hang"))
              .header("Content-Type", "application/json")
              .POST(HttpRequest.BodyPublishers.ofString("{}"))
              .build();
      var reply = HttpClient.newHttpClient().sendAsync(call, HttpResponse.BodyHandlers.ofString());
      assertThat(entered.await(1, MINUTES)).isTrue();
      passTenMinutes();

      assertThat(reply.get(1, MINUTES).body()).contains("TIMED_OUT", "600 s", "effect is unknown");
    }
  }

  private static Pipe serve(Toolset tools) throws Exception {
    return new Pipe(
        McpToolServer.builder().tools(tools), /* stateless= */ false, /* canAsk= */ false);
  }

  private Toolset deafToInterrupts(boolean readOnly) {
    return Toolset.of(
        ToolSpec.builder("hang").readOnly(readOnly).build(),
        (arguments, context) -> {
          entered.countDown();
          return released.join();
        });
  }
}
