package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoutesTest extends ServerTest {
  private static final String TOKEN = "0123456789abcdef";

  @Test
  void aWrongPathOrMethodSaysWhatIsRight() {
    serve(Agents.echoing());
    assertThat(client.get("/health").body()).isEqualTo("{\"status\":\"healthy\"}");
    assertThat(client.post("/generat", Client.HELLO).at("/message"))
        .endsWith("Did you mean /generate?");
    assertThat(client.get("/generate").status()).isEqualTo(405);
    assertThat(client.get("/generate").header("Allow")).isEqualTo("POST");
    assertThat(client.get("/page/%2e%2e/Page.class").at("/code")).isEqualTo("http_error");
  }

  @Test
  void routesCanHaveAPrefixAndLoseTheirOldNames() {
    serve(AgentServer.builder(Agents.echoing()).rootPath("/agents/desk/").withoutLegacyRoutes());
    assertThat(client.post("/agents/desk/v1/workflow", Client.HELLO).status()).isEqualTo(200);
    assertThat(client.post("/v1/workflow", Client.HELLO).status()).isEqualTo(200);
    assertThat(client.post("/generate", Client.HELLO).status()).isEqualTo(404);
    assertThat(client.get("/agents/desk").header("Location")).isEqualTo("/agents/desk/");
    assertThat(client.get("/agents/desk/").body()).startsWith("<!doctype html>");
  }

  @Test
  void aToolIsListedAndCalledDigitForDigit() {
    serve(AgentServer.builder(Agents.echoing()).tools(Agents.multiply()));
    assertThat(client.get("/v1/tools").at("/tools/0/input_schema/required/1")).isEqualTo("b");
    assertThat(client.post("/v1/tools/multiply", "{'a':12345678901234567891,'b':1}").at("/value"))
        .isEqualTo("12345678901234567891");
    Client.Result bad = client.post("/v1/tools/multiply", "{'a':1}");
    assertThat(bad.status()).isEqualTo(422);
    assertThat(bad.at("/details")).isEqualTo("BAD_ARGUMENTS");
  }

  @Test
  void aListedToolSaysHowItRuns() {
    Toolset marked =
        Agents.multiply()
            .mapSpecs(
                spec ->
                    spec.toBuilder()
                        .readOnly(false)
                        .idempotent(true)
                        .returnDirect(true)
                        .timeout(Duration.ofSeconds(3))
                        .build());
    serve(AgentServer.builder(Agents.echoing()).tools(marked).toolRoutes(ToolAccess.ALL));
    assertThat(client.get("/v1/tools").body())
        .contains(
            "\"read_only\":false,\"idempotent\":true,\"sequential\":false,",
            "\"requires_approval\":false,\"return_direct\":true,\"timeout_ms\":3000");
  }

  @Test
  void headersReachToolsThroughTheContext() {
    Toolset whoami =
        Toolset.of(
            ToolSpec.builder("whoami")
                .description("Names the user.")
                .readOnly(true)
                .returnDirect(true)
                .build(),
            (arguments, context) -> ToolResult.ofText(context.find(String.class).orElseThrow()));
    serve(
        AgentServer.builder(Agents.react(ScriptedModel.calling("whoami", "{}"), whoami))
            .tools(whoami)
            .context(
                headers ->
                    ToolContext.of(
                        String.class,
                        headers
                            .first("x-user")
                            .orElseThrow(() -> new IllegalArgumentException("Who?")))));
    assertThat(client.post("/generate", Client.HELLO, "X-User", "ada").at("/value"))
        .isEqualTo("ada");
    assertThat(client.post("/v1/tools/whoami", "{}", "X-User", "bo").at("/value")).isEqualTo("bo");
    assertThat(client.post("/generate", Client.HELLO).status()).isEqualTo(400);
  }

  @Test
  void anotherHostOrOriginIsRefusedBeforeAnythingRuns() throws IOException {
    ScriptedModel model = ScriptedModel.saying();
    serve(Agents.react(model));
    assertThat(client.post("/generate", Client.HELLO, "Origin", "http://other.example").at("/code"))
        .isEqualTo("forbidden_origin");
    assertThat(client.raw("GET / HTTP/1.1\r\nHost: other.example\r\nConnection: close\r\n\r\n"))
        .startsWith("HTTP/1.1 403")
        .contains("forbidden_host");
    assertThat(model.requests()).isEmpty();
  }

  @Test
  void anAllowedOriginPassesItsPreflightAndMayReadReplies() {
    String origin = "http://localhost:3000";
    serve(AgentServer.builder(Agents.echoing()).allowOrigin(origin + "/").token(TOKEN));
    Client.Result preflight =
        client
            .send(
                client
                    .request(
                        "/chat",
                        "Origin",
                        origin,
                        "Access-Control-Request-Headers",
                        "authorization")
                    .method("OPTIONS", HttpRequest.BodyPublishers.noBody()))
            .join();
    assertThat(preflight.status()).isEqualTo(204);
    assertThat(preflight.header("Access-Control-Allow-Headers")).isEqualTo("authorization");
    Client.Result result =
        client.post("/chat", Client.CHAT, "Origin", origin, "Authorization", "Bearer " + TOKEN);
    assertThat(result.status()).isEqualTo(200);
    assertThat(result.header("Access-Control-Allow-Origin")).isEqualTo(origin);
  }

  @Test
  void aTokenGuardsAllButHealthAndThePagesFiles() {
    serve(AgentServer.builder(Agents.echoing()).tools(Agents.multiply()).token(TOKEN));
    for (String path :
        List.of(
            "/generate",
            "/v1/workflow/full",
            "/v1/chat/completions",
            "/v1/tools/multiply",
            "/v1/tools/multipl")) {
      assertThat(client.post(path, Client.CHAT).status()).as(path).isEqualTo(401);
    }
    assertThat(client.get("/v1/tools").header("WWW-Authenticate")).isEqualTo("Bearer");
    assertThat(client.get("/v1/models", "Authorization", "Bearer " + TOKEN).status())
        .isEqualTo(200);
    assertThat(client.get("/health").status()).isEqualTo(200);
    assertThat(client.get("/").header("Content-Security-Policy")).startsWith("default-src 'none'");
  }

  @Test
  void aPortInUseIsNamed() {
    serve(Agents.echoing());
    int port = server.uri().getPort();
    assertThatThrownBy(() -> AgentServer.builder(Agents.echoing()).port(port).start())
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageStartingWith("Cannot listen on localhost port " + port);
  }
}
