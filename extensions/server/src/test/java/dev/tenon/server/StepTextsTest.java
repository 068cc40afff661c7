package dev.tenon.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.internal.Json;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import java.net.URLEncoder;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The route that gives the whole of a text that a step has cut. */
class StepTextsTest extends ServerTest {
  private static final String RESULT = "secret rôw ".repeat(1400) + "end of result";
  private static final String REMARK = "secret word ".repeat(1000) + "end of remark";
  private static final String[] OWNER = {"X-Tenon-Client", "0123456789abcdef-owner"};
  private static final String[] STRANGER = {"X-Tenon-Client", "0123456789abcdef-other"};

  private String conversation = "";
  private String run = "";

  /** In each turn, its scripted model makes a long remark, reads a long result and answers. */
  static ReActAgent.Builder reading() {
    return ReActAgent.builder(
            ScriptedModel.answering(
                request ->
                    Agents.lastText(request).contains("secret rôw")
                        ? Message.assistant("Read.")
                        : Message.assistant(REMARK, List.of(ToolCall.of("read", "{}")))))
        .instructions("Be brief.")
        .tools(Agents.tool("read", "Reads.", "{}", in -> RESULT));
  }

  @Test
  void aStepSaysHowLongItsCutTextIsAndTheRouteGivesAllOfIt() {
    serve(reading().build());
    ask();

    JsonNode call = step("TOOL_END");
    assertThat(call.at("/data/output").asText()).hasSize(Steps.LONGEST_TEXT + "...".length());
    assertThat(call.at("/metadata/cut/output").asInt()).isEqualTo(RESULT.length());
    assertThat(text(call, "output", OWNER).body()).isEqualTo(RESULT);
    assertThat(text(call, "input", OWNER).body()).isEqualTo("{}");
    JsonNode note = step("CUSTOM_END");
    assertThat(text(note, note.at("/metadata/note").asText(), OWNER).body()).isEqualTo(REMARK);
    assertThat(Json.parse(text(step("LLM_END"), "request", OWNER).body()))
        .map(message -> message.path("role").asText())
        .containsExactly("tools", "system", "user", "assistant", "tool");

    assertThat(text(call, "request", OWNER).status()).isEqualTo(404);
    assertThat(text(call, "all", OWNER).at("/message")).contains("input, output, request");
  }

  @Test
  void whereAServerHasRolesOnlyAnApproverReadsTheSystemPrompt() {
    serve(
        AgentServer.builder(reading().build())
            .journals(JournalStore.inMemory())
            .approverToken(Client.APPROVER_TOKEN));
    ask();
    JsonNode call = step("LLM_END");

    assertThat(text(call, "request", OWNER).at("/code")).isEqualTo("approvers_only");
    assertThat(text(call, "request", Client.APPROVER).body()).contains("Be brief.");
    assertThat(text(call, "output", OWNER).body()).isEqualTo("Read.");
  }

  @Test
  void theLinkToALaterTurnGivesNothingThatItsModelWasSent() {
    serve(reading().build());
    ask();
    ask();
    JsonNode call = step("LLM_END");

    assertThat(text(call, "input", OWNER).status()).isEqualTo(200);
    assertThat(text(call, "input", STRANGER).status()).isEqualTo(403);
    assertThat(text(call, "request", STRANGER).status()).isEqualTo(403);
    assertThat(text(call, "output", STRANGER).body()).isEqualTo("Read.");
  }

  @Test
  void whatAGuardrailWithholdsFromStepsIsWithheldHereToo() {
    serve(reading().answerGuardrail((text, context) -> Verdict.allow()).build());
    ask();

    assertThat(step("TOOL_END").path("metadata").has("cut")).isFalse();
    assertThat(text(step("TOOL_END"), "output", OWNER).at("/code")).isEqualTo("withheld");
    for (String part : List.of("input", "output", "request")) {
      assertThat(text(step("LLM_END"), part, OWNER).at("/code")).isEqualTo("withheld");
    }
  }

  private void ask() {
    String path = "/v1/conversations" + (conversation.isEmpty() ? "" : "/" + conversation + "/turns");
    Client.Result turn =
        client.post(path, "{'content':'Read it.','key':'" + UUID.randomUUID() + "'}", OWNER);
    conversation = turn.at("/conversation");
    run = "/v1/runs/" + turn.at("/run");
    await(() -> client.get(run, OWNER).at("/status").equals("answered"));
  }

  /** The payload of the last step of this type. */
  private JsonNode step(String type) {
    return client.get(run + "?steps=true", OWNER).json().path("steps").findValues("payload").stream()
        .filter(payload -> payload.path("event_type").asText().equals(type))
        .reduce((earlier, later) -> later)
        .orElseThrow();
  }

  private Client.Result text(JsonNode step, String part, String... headers) {
    String path = URLEncoder.encode(step.at("/metadata/path").asText(), UTF_8);
    return client.get(run + "/text?path=" + path + "&part=" + part, headers);
  }
}
