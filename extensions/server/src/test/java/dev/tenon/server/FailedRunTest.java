package dev.tenon.server;

import static dev.tenon.server.Client.APPROVER;
import static dev.tenon.server.Client.CHAT_STREAM;
import static dev.tenon.server.Client.HELLO;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ModelException;
import dev.tenon.server.Client.Result;
import dev.tenon.testing.ScriptedModel;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs that pay, and then end without an answer. */
class FailedRunTest extends ServerTest {
  private final Till till = new Till();
  @AutoClose final Logged log = new Logged();
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/generate",
        "/generate/stream",
        "/generate/full",
        "/chat",
        "/chat/stream",
        "/v1/chat/completions"
      })
  void theErrorNamesThePaymentAndTheRunWhichGoesOnWithoutPayingAgain(String route) {
    serve(kept(agent(outage()).build()));

    Result result = client.post(route, CHAT_STREAM);

    JsonNode error = result.status() == 200 ? result.frames("data").get(0) : result.json();
    String id = error.at("/error/run_id").asText();
    assertThat(result.status()).isIn(200, 422);
    assertThat(result.header("x-should-retry")).isEqualTo("false");
    assertThat(error.at("/error/message").asText())
        .contains("UNAVAILABLE", "already called refund", "/v1/runs/" + id + "/resume");
    assertThat(error.toString()).doesNotContain("Try later");
    assertThat(error.at("/effects/0/arguments").asText()).isEqualTo(Till.ARGUMENTS);
    assertThat(log.text()).contains("had called refund", "Try later").doesNotContain(id);

    serve(kept(till.agentWithoutApproval()));
    Result listed = client.get("/v1/runs?state=stopped", APPROVER);
    assertThat(listed.at("/runs/0/id")).isEqualTo(id);
    assertThat(listed.at("/runs/0/effects/0/tool")).isEqualTo("refund");
    assertResumes(id);
  }

  @Test
  void withoutAStoreThePaymentIsStillNamed() {
    serve(agent(outage()).build());
    Result result = client.post("/generate", HELLO);
    assertThat(result.at("/message")).contains("already called refund").doesNotContain("resume");
    assertThat(result.at("/effects/0/tool")).isEqualTo("refund");
  }

  @Test
  void aLimitKeepsTheRunToo() {
    serve(kept(agent(ScriptedModel.calling("refund", Till.ARGUMENTS)).maxSteps(1).build()));
    Result result = client.post("/generate", HELLO);
    assertThat(result.at("/details")).isEqualTo("STEP_LIMIT");
    assertThat(result.at("/message")).contains("already called refund");
    serve(kept(till.agentWithoutApproval()));
    assertResumes(result.at("/run/id"));
  }

  @Test
  void soDoesAShutdown() throws InterruptedException {
    Agents.Held held = new Agents.Held();
    serve(kept(agent(paying().then(held)).build()).shutdownGrace(Duration.ZERO));
    CompletableFuture<Result> asked = client.start("/generate", HELLO);
    held.entered.acquire();
    serve(kept(till.agentWithoutApproval()));
    assertThat(asked.join().status()).isEqualTo(422);
    assertThat(asked.join().at("/message")).contains("already called refund");
    assertResumes(asked.join().at("/run/id"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/generate", "/v1/chat/completions"})
  void soDoesAClientThatGoesAway(String route) throws Exception {
    Agents.Held held = new Agents.Held();
    serve(kept(agent(paying().then(held)).build()));
    Socket socket = client.open(Client.rawPost(route, CHAT_STREAM));
    held.entered.acquire();
    socket.close();
    await(() -> log.text().contains("had called refund"));
    serve(kept(till.agentWithoutApproval()));
    assertResumes(client.get("/v1/runs?state=stopped", APPROVER).at("/runs/0/id"));
  }

  @Test
  void aLibrarysExceptionInAHookIsLoggedAndNotSent() {
    Agent agent =
        agent(paying())
            .modelInterceptor(
                chain -> {
                  if (!till.paid.isEmpty()) {
                    int unused = Integer.parseInt("staff_salaries");
                  }
                  return chain.proceed();
                })
            .build();
    serve(kept(agent));
    Result result = client.post("/generate", HELLO);
    assertThat(result.status()).isEqualTo(422);
    assertThat(result.at("/message")).contains("already called refund");
    assertThat(result.body()).doesNotContain("staff_salaries");
    assertThat(client.get("/v1/runs/" + result.at("/run/id") + "?steps=true").body())
        .contains("WORKFLOW_END")
        .doesNotContain("staff_salaries");
    assertThat(log.text()).contains("staff_salaries");
  }

  @Test
  void anErrorInTheLoopInvitesNoRetryEither() {
    Agent agent =
        Agent.builder(
                paying(),
                run -> {
                  run.await(run.startCall(Till.CALL));
                  throw new AssertionError("Cannot happen");
                })
            .tools(till.toolsWithoutApproval())
            .build();
    serve(kept(agent));
    Result result = client.post("/v1/chat/completions", Client.CHAT);
    assertThat(result.status()).isEqualTo(422);
    assertThat(result.at("/run/effects/0/tool")).isEqualTo("refund");
    assertThat(log.text()).contains("Cannot happen");
  }

  @Test
  void aRunThatOnlyReadOrWhoseCallWasRefusedLeavesNothing() {
    ScriptedModel model =
        ScriptedModel.calling("multiply", "{\"a\":6,\"b\":7}")
            .thenCalls("refund", "{}")
            .thenFails(ModelException.Kind.UNAVAILABLE, "Try later.");
    serve(kept(agent(model).tools(Agents.multiply()).build()));
    Result result = client.post("/generate", HELLO);
    assertThat(result.at("/message")).isEqualTo("Try later.");
    assertThat(result.json().has("effects")).isFalse();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void itsDeletionIsLoggedAndAnUnknownEffectIsNeverDeleted() throws IOException {
    till.whilePaying = () -> Agents.await(new CountDownLatch(1));
    serve(kept(till.agentWithoutApproval()));
    Socket socket = client.open(Client.rawPost("/generate", HELLO));
    await(() -> !till.paid.isEmpty());
    socket.close();
    await(() -> !store().list(RunState.WAITING).isEmpty());
    till.whilePaying = () -> {};
    serve(kept(agent(outage()).build()));
    String failed = client.post("/generate", HELLO).at("/run/id");

    serve(kept(till.agentWithoutApproval()).keepFinished(Duration.ofNanos(1)));

    await(() -> log.text().contains(failed));
    assertThat(log.text()).contains("is now deleted. It had called refund");
    assertThat(client.get("/v1/runs/" + failed).status()).isEqualTo(404);
    assertThat(client.get("/v1/runs", APPROVER).at("/runs/0/holds/0/reason"))
        .isEqualTo("effect_unknown");
  }

  private void assertResumes(String id) {
    assertThat(client.post("/v1/runs/" + id + "/resume", "{}").at("/value"))
        .isEqualTo("Heard: paid");
    assertThat(till.paid).hasSize(1);
  }

  private static ScriptedModel paying() {
    return ScriptedModel.calling("refund", Till.ARGUMENTS);
  }

  private static ScriptedModel outage() {
    return paying().thenFails(ModelException.Kind.UNAVAILABLE, "Try later.");
  }

  private ReActAgent.Builder agent(ChatModel model) {
    return ReActAgent.builder(model).name("desk").tools(till.toolsWithoutApproval());
  }

  private AgentServerBuilder kept(Agent agent) {
    return AgentServer.builder(agent).journals(store()).approverToken(Client.APPROVER_TOKEN);
  }

  private JournalStore store() {
    return JournalStore.folder(folder);
  }
}
