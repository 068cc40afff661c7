package dev.tenon.agent;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.annotations.Prompt;
import dev.tenon.fixtures.Fixtures;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class TypedAnswerTest {
  record Verdict(String winner, int margin) {}

  interface Judge {
    @Prompt("Who won {match}?")
    Verdict judge(String match);

    @Prompt("When was {match}?")
    LocalDate date(String match);

    @Prompt("What were the scores of {match}?")
    List<Integer> scores(String match);
  }

  private static Judge judge(AgentBuilder<?> agent) {
    return TypedAnswerTest_JudgeAgent.of(agent.build());
  }

  @Test
  void anAnswerIsFoundInAFenceOrBare() {
    ScriptedModel model =
        ScriptedModel.saying("```json\n{\"winner\":\"Ada\",\"margin\":2}\n```", "2030-02-03");
    Judge judge = judge(ReActAgent.builder(model));

    assertThat(judge.judge("the final")).isEqualTo(new Verdict("Ada", 2));
    assertThat(judge.date("the final")).isEqualTo(LocalDate.of(2030, 2, 3));
    assertThat(model.prompt(0)).contains("\"margin\"", "Who won the final?");
  }

  @Test
  void oneThatDoesNotFitGoesBackWithTheReason() {
    ScriptedModel model =
        ScriptedModel.saying(
            "rewoo",
            "[]",
            "{\"winner\":\"Ada\",\"margin\":2.5}",
            "{\"winner\":\"Ada\",\"margin\":2}");
    Agent branch = ReWooAgent.builder(model).description("d").build();

    assertThat(judge(RouterAgent.builder(model).branch(branch)).judge("x"))
        .isEqualTo(new Verdict("Ada", 2));
    assertThat(model.prompt(1)).doesNotContain("margin");
    assertThat(model.prompt(2)).contains("margin");
    assertThat(Fixtures.lastText(model.requests().get(3))).contains("margin", "2.5");
    assertThat(model.requests().get(3).replySchemas()).hasSize(1);
  }

  @Test
  void theTriesAreBounded() {
    ScriptedModel model = ScriptedModel.answering(request -> Message.assistant("Ada won."));

    assertThatThrownBy(() -> judge(ReActAgent.builder(model)).judge("x"))
        .isInstanceOfSatisfying(
            RunFailedException.class,
            e -> assertThatRun(e.outcome()).ended(Status.UNUSABLE_REPLY).askedModel(3));
  }

  @Test
  void proseWithTwoValuesIsNotGuessedAt() {
    ScriptedModel model = ScriptedModel.saying("As [1] says, they were [2, 3].", "[2, 3]");

    assertThat(judge(ReActAgent.builder(model)).scores("x")).containsExactly(2, 3);
  }
}
