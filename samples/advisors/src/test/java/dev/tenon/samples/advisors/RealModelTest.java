package dev.tenon.samples.advisors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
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

  @Test
  void routesToTheFruitAdvisor() {
    assertThat(agent.run("I want a yellow fruit").text()).isEqualTo("banana");
  }
}
