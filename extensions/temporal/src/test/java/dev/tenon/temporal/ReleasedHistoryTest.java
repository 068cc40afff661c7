package dev.tenon.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AskUser;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Toolset;
import io.temporal.common.WorkflowExecutionHistory;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Workers of every later release must rebuild these runs of releases 0.1.0 and 0.2.0, which were
 * made on scripted models. Never record them anew.
 */
class ReleasedHistoryTest {
  @RegisterExtension static final Cluster cluster = new Cluster();

  private final List<String> log = new ArrayList<>();
  private final Desk desk = new Desk(log::add);

  @ParameterizedTest
  @ValueSource(strings = {"react", "router"})
  void aRunIsRebuiltWithoutACall(String loop) throws Exception {
    cluster.replay(history(loop), desk.agent(loop));

    assertThat(log).isEmpty();
  }

  /** Today's rules would have taken each of these another way. */
  @ParameterizedTest
  @ValueSource(strings = {"waiting", "circle", "overflow", "costly"})
  void aRunKeepsTheRulesThatItBeganWith(String name) throws Exception {
    cluster.replay(history(name), agent(name, desk));

    assertThat(log).isEmpty();
  }

  /** It has a file, verdicts, an answered question, a hand-off and an edited approval. */
  @ParameterizedTest
  @ValueSource(strings = {"Be brief.", "Use other words."})
  void aRunOfTheSecondReleaseIsRebuiltHoweverItsPromptsAreWorded(String wording) throws Exception {
    ScriptedModel model = ScriptedModel.saying();

    cluster.replay(read("0.2.0-handoff.json"), guardedDesk(model, wording));

    assertThat(log).isEmpty();
    assertThat(model.requests()).isEmpty();
  }

  /** Cuts follow from the sizes of requests, so Tenon's own words in them count. */
  @Test
  void aRunThatOutgrewItsContextIsCutAsItWas() throws Exception {
    cluster.replay(read("0.2.0-cuts.json"), LongRunTest.agent(log, OptionalInt.of(900)));

    assertThat(log).isEmpty();
  }

  @Test
  void otherStepsWouldBeNoticed() {
    assertThatThrownBy(() -> cluster.replay(history("react"), desk.agent("rewoo")))
        .hasStackTraceContaining("no longer takes the step");
  }

  static Agent agent(String name, Desk desk) {
    return switch (name) {
      // It is still open, with a timer of its own, and went on after a send that timed out.
      case "waiting" -> desk.react("send \"a\"", "refund 5").timeLimit(Duration.ofHours(2)).build();
      case "circle" ->
          desk.react("price \"a\"", "send \"a\"", "send \"b\"", "price \"a\"", "send \"a\"")
              .build();
      // The first ended at a request that was too long, and the second used 6,000,000 tokens.
      default -> desk.react("price \"a\"").build();
    };
  }

  Agent guardedDesk(ScriptedModel model, String wording) {
    Toolset tools = desk.tools().mapSpecs(spec -> spec.toBuilder().description(wording).build());
    return ReActAgent.builder(model)
        .name("desk")
        .instructions(wording)
        .tools(AskUser.tool())
        .handoffs(
            ReActAgent.builder(model)
                .name("billing")
                .description(wording)
                .tools(tools)
                .inputGuardrail((text, context) -> Verdict.allow())
                .build())
        .inputGuardrail((text, context) -> Verdict.rewrite(text.replaceAll("\\d{16}", "[card]")))
        .callGuardrail(
            (call, context) -> {
              log.add("check " + call.name());
              return call.name().equals("send") ? Verdict.sendBack("Not now.") : Verdict.allow();
            })
        .answerGuardrail((text, context) -> Verdict.allow())
        .build();
  }

  static WorkflowExecutionHistory history(String loop) throws IOException {
    return read("0.1.0-" + loop + ".json");
  }

  private static WorkflowExecutionHistory read(String name) throws IOException {
    try (InputStream json = ReleasedHistoryTest.class.getResourceAsStream(name)) {
      return WorkflowExecutionHistory.fromJson(new String(json.readAllBytes(), UTF_8));
    }
  }
}
