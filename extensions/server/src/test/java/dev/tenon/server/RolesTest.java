package dev.tenon.server;

import static dev.tenon.server.Client.APPROVER;
import static dev.tenon.server.Client.HELLO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.journal.JournalStore;
import dev.tenon.model.ModelException;
import dev.tenon.server.Client.Result;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolContext;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class RolesTest extends ServerTest {
  private static final String[] ADA = {"X-User", "ada"};
  private static final String[] BO = {"X-User", "bo"};

  private final Till till = new Till();

  @Test
  void withNoApproverNoOneListsOrDecides() {
    serve(AgentServer.builder(till.agent()).journals(JournalStore.inMemory()));
    Result asked = client.post("/generate", HELLO);
    String run = "/v1/runs/" + asked.at("/run/id");
    String decision = "{'hold':'" + asked.at("/run/holds/0/id") + "','by':'The CFO'}";

    for (String verb : List.of("approve", "deny", "confirm", "run_again", "resume")) {
      Result result = client.post(run + "/" + verb, decision);
      assertThat(result.status()).as(verb).isEqualTo(403);
      assertThat(result.at("/message")).contains("has no approver");
    }
    for (String state : List.of("waiting", "active", "stopped", "finished")) {
      assertThat(client.get("/v1/runs?state=" + state).status()).isEqualTo(403);
    }
    assertThat(client.get(run).at("/status")).isEqualTo("waiting");
    assertThat(till.paid).isEmpty();
  }

  @Test
  void toAnyoneButItsRequesterOrAnApproverARunDoesNotExist() {
    serve(withUsers(AgentServer.builder(till.agent())));
    String id = client.post("/generate", HELLO, ADA).at("/run/id");
    String run = "/v1/runs/" + id;
    String other = UUID.randomUUID().toString();

    assertThat(client.get(run + "?steps=true", BO).body())
        .isEqualTo(client.get("/v1/runs/" + other, BO).body().replace(other, id));
    assertThat(client.get(run).status()).isEqualTo(404);
    assertThat(client.post(run + "/resume", "{}", BO).status()).isEqualTo(404);
    assertThat(client.post(run + "/approve", "{}", BO).status()).isEqualTo(403);
    assertThat(client.post(run + "/resume", "{}", ADA).status()).isEqualTo(403);
    assertThat(client.get(run, ADA).at("/status")).isEqualTo("waiting");
    assertThat(client.get(run, APPROVER).at("/requester")).isEqualTo("ada");
  }

  @Test
  void onlyTheyResumeOneThatFailed() {
    ScriptedModel model =
        ScriptedModel.calling("refund", Till.ARGUMENTS)
            .thenFails(ModelException.Kind.UNAVAILABLE, "Down.")
            .thenSays("Done.");
    serve(withUsers(AgentServer.builder(Agents.react(model, till.toolsWithoutApproval()))));
    String resume = "/v1/runs/" + client.post("/generate", HELLO, ADA).at("/run/id") + "/resume";

    assertThat(client.post(resume, "{}", BO).status()).isEqualTo(404);
    assertThat(model.requests()).hasSize(2);
    assertThat(client.post(resume, "{}", ADA).at("/value")).isEqualTo("Done.");
    assertThat(client.post(resume, "{}", BO).body()).doesNotContain("Done.");
  }

  @Test
  void runsCanBeSharedByTheirIds() {
    serve(withUsers(AgentServer.builder(till.agent())).shareRunsById());
    String id = client.post("/generate", HELLO, ADA).at("/run/id");
    assertThat(client.get("/v1/runs/" + id, BO).status()).isEqualTo(200);
    assertThat(client.get("/v1/runs", BO).status()).isEqualTo(403);
  }

  private static AgentServerBuilder withUsers(AgentServerBuilder builder) {
    return builder
        .journals(JournalStore.inMemory())
        .approverToken(Client.APPROVER_TOKEN)
        .context(
            headers ->
                headers.first("X-User").orElseThrow(() -> new IllegalArgumentException("Who?")),
            user -> ToolContext.empty());
  }
}
