package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.Toolset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What clients get of remarks, and of runs that have guardrails. */
class GuardrailsTest extends ServerTest {
  private static final String FULL = "/v1/workflow/full?stream_answer=true";

  @ParameterizedTest
  @ValueSource(strings = {FULL, "/generate/stream", "/chat/stream", "/v1/chat/completions"})
  void aFrameEndsEachRemark(String path) {
    serve(Agents.react(remarking("Let me see.", "It is 42.")));

    Client.Result result = client.post(path, Client.CHAT_STREAM);

    assertThat(result.streamed()).isEqualTo("Let me see.\n\nIt is 42.");
    assertThat(result.frames("data"))
        .filteredOn(frame -> frame.path("remark").asBoolean())
        .singleElement()
        .asString()
        .contains("\"\\n\\n\"");
  }

  @Test
  void aStreamForEvaluatorsHasNoRemark() {
    serve(Agents.react(remarking("Let me see.", "It is 42.")));

    assertThat(client.post("/v1/workflow/full", Client.HELLO).streamed()).isEqualTo("It is 42.");
  }

  @ParameterizedTest
  @ValueSource(strings = {FULL, "/generate/stream", "/chat/stream"})
  void noStepShowsWhatTheAnswersGuardrailHasNotPassed(String path) {
    String plan = "{\"steps\":[],\"answer\":\"A secret\"}";
    for (Agent inner :
        List.of(
            Agents.react(remarking("The secret is coming.", "A secret")),
            ReWooAgent.builder(ScriptedModel.saying(plan, "A secret"))
                .tools(Agents.multiply())
                .build())) {
      serve(
          SequentialAgent.builder()
              .then(inner)
              .answerGuardrail((text, context) -> Verdict.rewrite(text.replace("secret", "thing")))
              .build());

      Client.Result result = client.post(path, Client.CHAT_STREAM);

      assertThat(result.streamed()).isEqualTo("A thing");
      assertThat(result.body()).contains("withheld").doesNotContain("secret");
    }
  }

  @Test
  void aBlockHasItsOwnCodeAndAKeptRunShowsNoMoreThanTheStream() {
    Toolset acting = Agents.multiply().mapSpecs(spec -> spec.toBuilder().readOnly(false).build());
    Agent agent =
        ReActAgent.builder(remarking("The secret is coming.", "A secret"))
            .tools(acting)
            .answerGuardrail((text, context) -> Verdict.block("Not that."))
            .build();
    serve(AgentServer.builder(agent).journals(JournalStore.inMemory()));

    Client.Result result = client.post("/v1/chat/completions", Client.CHAT);
    Client.Result kept = client.get("/v1/runs/" + result.at("/run/id") + "?steps=true");

    assertThat(result.status()).isEqualTo(422);
    assertThat(result.at("/error/code")).isEqualTo("blocked");
    assertThat(result.at("/message")).startsWith("Not that.").doesNotContain("resume");
    assertThat(kept.at("/details")).isEqualTo("BLOCKED");
    assertThat(kept.body()).contains("LLM_END").doesNotContain("secret");
  }

  private static ScriptedModel remarking(String remark, String answer) {
    return ScriptedModel.saying()
        .then(Message.assistant(remark, List.of(ToolCall.of("multiply", "{\"a\":6,\"b\":7}"))))
        .thenSays(answer);
  }
}
