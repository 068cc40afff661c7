package dev.tenon.samples.calculator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.local.LocalModel;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("wide")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class RealModelTest {
  private final Agent agent =
      Main.agent(LocalModel.builder().name("HuggingFaceTB/SmolLM2-135M-Instruct").build()).build();

  @Test
  void carriesOneResultIntoTheNextCall() {
    Outcome outcome = agent.run("Subtract 9 from 10 and multiply the result by 7.");
    assertThat(outcome.events(Event.ToolEnded.class))
        .extracting(call -> call.result().text())
        .containsExactly("1", "7");
    assertThat(outcome.text()).isEqualTo("7");
  }

  @ParameterizedTest
  @CsvSource({"What is 23 plus 48?, 71", "Multiply 12 by 13., 156", "Divide 144 by 8., 18"})
  void choosesTheToolByTheTaskAndNotByItsPlace(String task, String answer) {
    assertThat(agent.run(task).text()).isEqualTo(answer);
  }
}
