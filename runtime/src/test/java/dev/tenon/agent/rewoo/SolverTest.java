package dev.tenon.agent.rewoo;

import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.fixtures.Fixtures.plan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Task;
import dev.tenon.fixtures.Shop;
import dev.tenon.testing.ScriptedModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** ReWOO's solver reasons, and the user gets only its answer. */
class SolverTest {
  /** As Granite wrote it. */
  private static final String REASONED =
      """
      From the provided evidence, Michael Faraday was born in 1791, while Alan Turing was born in \
      1912. Therefore, Faraday was born first.

      Final Answer: Michael Faraday was born before Alan Turing.""";

  private static ReWooAgent.Builder saying(String reply) {
    return ReWooAgent.builder(ScriptedModel.saying("{\"steps\":[]}", reply))
        .tools(new Shop().tools);
  }

  @Test
  void theReasoningIsNeitherStreamedNorAnswered() {
    StringBuilder streamed = new StringBuilder();
    String answer =
        saying(REASONED).build().run(Task.of("Who?").withAnswerStream(streamed::append)).text();
    assertThat(answer)
        .isEqualTo("Michael Faraday was born before Alan Turing.")
        .isEqualTo(streamed.toString());
  }

  // The first is as Granite wrote it.
  @ParameterizedTest
  @ValueSource(strings = {"Final Answer: #E1", "#E1.", "Final Answer: #E1, #E2 and #E3"})
  void anAnswerThatOnlyNamesStepsIsAskedForAgain(String reply) {
    ScriptedModel model = ScriptedModel.saying(plan("now"), reply, "Final Answer: It is noon.");
    StringBuilder streamed = new StringBuilder();
    Task task = Task.of("When?").withAnswerStream(streamed::append);

    String answer = ReWooAgent.builder(model).tools(new Shop().tools).build().run(task).text();

    assertThat(answer).isEqualTo("It is noon.").isEqualTo(streamed.toString());
    assertThat(lastText(model.requests().get(2))).contains("Give the answer itself");
  }

  @Test
  void aResultThatLooksLikeAStepMayBeTheAnswer() {
    ScriptedModel model =
        ScriptedModel.saying(plan("echo {'text':'ticket ##E1'}"), "Final Answer: #E1");

    assertThat(ReWooAgent.builder(model).tools(new Shop().tools).build().run("Which?").text())
        .isEqualTo("#E1");
  }

  @Test
  void aReplyWithNoLabelIsAllAnswer() {
    assertThat(saying("Faraday.").build().run("Who?").text()).isEqualTo("Faraday.");
  }

  @Test
  void aPromptOfOnesOwnGetsTheWholeReply() {
    assertThat(saying(REASONED).solverPrompt("{plan} {task}").build().run("Who?").text())
        .isEqualTo(REASONED);
  }
}
