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
import org.junit.jupiter.api.Test;

/** The route that gives the whole of a text that a step has cut. */
class StepTextsTest extends Chats {
  private static final String RESULT = "secret rôw ".repeat(1400) + "end of result";
  private static final String REMARK = "secret word ".repeat(1000) + "end of remark";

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
    takeATurn();

    JsonNode call = step("TOOL_END");
    assertThat(call.at("/data/output").asText()).hasSize(Steps.LONGEST_TEXT + "...".length());
    assertThat(call.at("/metadata/cut/output").asInt()).isEqualTo(RESULT.length());
    assertThat(text(call, "output", ME).body()).isEqualTo(RESULT);
    assertThat(text(call, "input", ME).body()).isEqualTo("{}");
    JsonNode note = step("CUSTOM_END");
    assertThat(text(note, note.at("/metadata/note").asText(), ME).body()).isEqualTo(REMARK);
    assertThat(Json.parse(text(step("LLM_END"), "request", ME).body()))
        .map(message -> message.path("role").asText())
        .containsExactly("tools", "system", "user", "assistant", "tool");

    assertThat(text(call, "request", ME).status()).isEqualTo(404);
    assertThat(text(call, "all", ME).at("/message")).contains("input, output, request");
  }

  @Test
  void whereAServerHasRolesOnlyAnApproverReadsTheSystemPrompt() {
    serve(
        AgentServer.builder(reading().build())
            .journals(JournalStore.inMemory())
            .approverToken(Client.APPROVER_TOKEN));
    takeATurn();
    JsonNode call = step("LLM_END");

    assertThat(text(call, "request", ME).at("/code")).isEqualTo("approvers_only");
    assertThat(text(call, "request", Client.APPROVER).body()).contains("Be brief.");
    assertThat(text(call, "output", ME).body()).isEqualTo("Read.");
  }

  @Test
  void theLinkToALaterTurnGivesNothingThatItsModelWasSent() {
    serve(reading().build());
    takeATurn();
    takeATurn();
    JsonNode call = step("LLM_END");

    assertThat(text(call, "input", ME).status()).isEqualTo(200);
    assertThat(text(call, "input", OTHER).status()).isEqualTo(403);
    assertThat(text(call, "request", OTHER).status()).isEqualTo(403);
    assertThat(text(call, "output", OTHER).body()).isEqualTo("Read.");
  }

  @Test
  void whatAGuardrailWithholdsFromStepsIsWithheldHereToo() {
    serve(reading().answerGuardrail((text, context) -> Verdict.allow()).build());
    takeATurn();

    assertThat(step("TOOL_END").path("metadata").has("cut")).isFalse();
    assertThat(text(step("TOOL_END"), "output", ME).at("/code")).isEqualTo("withheld");
    for (String part : List.of("input", "output", "request")) {
      assertThat(text(step("LLM_END"), part, ME).at("/code")).isEqualTo("withheld");
    }
  }

  private void takeATurn() {
    run = pathOf(ask("Read it."));
  }

  /** The payload of the last step of this type. */
  private JsonNode step(String type) {
    return client.get(run + "?steps=true", ME).json().path("steps").findValues("payload").stream()
        .filter(payload -> payload.path("event_type").asText().equals(type))
        .reduce((earlier, later) -> later)
        .orElseThrow();
  }

  private Client.Result text(JsonNode step, String part, String... headers) {
    String path = URLEncoder.encode(step.at("/metadata/path").asText(), UTF_8);
    return client.get(run + "/text?path=" + path + "&part=" + part, headers);
  }
}
