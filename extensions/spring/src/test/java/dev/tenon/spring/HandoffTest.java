package dev.tenon.spring;

import static dev.tenon.spring.Fixtures.APPLICATION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.model.ChatModel;
import dev.tenon.testing.ScriptedModel;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;

class HandoffTest {
  static class Desk {
    @Bean
    Agent desk(Agents agents, @Qualifier("billing") Agent billing) {
      return agents.react().name("desk").description("Greets.").handoffs(billing).build();
    }
  }

  static class Billing {
    @Bean
    Agent billing(Agents agents, @Qualifier("desk") ObjectProvider<Agent> desk) {
      return agents
          .react()
          .name("billing")
          .description("Bills.")
          .handoff("desk", desk::getObject)
          .build();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void beansHandOffInACircleWhicheverIsMadeFirst(boolean deskFirst) {
    ScriptedModel model =
        ScriptedModel.calling("transfer_to_billing", "{}")
            .thenCalls("transfer_to_desk", "{}")
            .thenSays("Back.");
    APPLICATION
        .withBean(ChatModel.class, () -> model)
        .withUserConfiguration(
            deskFirst ? Desk.class : Billing.class, deskFirst ? Billing.class : Desk.class)
        .run(
            context ->
                assertThat(context.getBean("desk", Agent.class).run("Hi").text())
                    .isEqualTo("Back."));
  }
}
