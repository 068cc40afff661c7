package dev.tenon.samples.advisors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome;
import dev.tenon.testing.ScriptedModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdvisorsTest {
  @ParameterizedTest
  @CsvSource({
    "fruit_advisor, 'I am bored. Something GREEN, or red?', pear",
    "city_advisor, A trip to the united kingdom, London",
    "literature_advisor, What is Dante's best?, The Divine Comedy"
  })
  void theChosenAdvisorAnswersFromTheFirstKeyword(String branch, String request, String advice) {
    assertThat(Main.agent(ScriptedModel.saying(branch)).build().run(request).text())
        .isEqualTo(advice);
  }

  @Test
  void anAdvisorWithNoAdviceSaysWhatItKnows() {
    Outcome outcome = Main.agent(ScriptedModel.saying("fruit_advisor")).build().run("A blue one");
    assertThat(outcome.reason()).contains("green, red, yellow");
  }
}
