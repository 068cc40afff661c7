package dev.tenon.agent.rewoo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Task;
import dev.tenon.fixtures.Shop;
import dev.tenon.testing.ScriptedModel;
import org.junit.jupiter.api.Test;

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
