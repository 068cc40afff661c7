package dev.tenon.samples.research;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.local.LocalModel;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("wide")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class RealModelTest {
  private final Agent agent =
      Main.agent(LocalModel.builder().name("HuggingFaceTB/SmolLM2-135M-Instruct").build()).build();

  /** This model cannot compare the dates, so its answer is not held to anything. */
  @Test
  void looksUpBothPeople() {
    Outcome outcome = agent.run("Who would be older today, Einstein or Bohr?");
    assertThat(outcome.events(Event.ToolEnded.class))
        .anyMatch(call -> call.result().text().contains("1879"))
        .anyMatch(call -> call.result().text().contains("1885"));
    assertThat(outcome.isAnswered()).isTrue();
  }
}
