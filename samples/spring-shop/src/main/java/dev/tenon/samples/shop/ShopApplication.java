package dev.tenon.samples.shop;

import dev.tenon.agent.Agent;
import dev.tenon.journal.JournalStore;
import dev.tenon.spring.Agents;
import java.time.Duration;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Starts the shop. */
@SpringBootApplication
public class ShopApplication {
  /** Takes Spring Boot's arguments, such as {@code --tenon.model=openai:gpt-5.5}. */
  public static void main(String[] arguments) {
    SpringApplication.run(ShopApplication.class, arguments);
  }

  @Bean
  Agent assistant(Agents agents) {
    return agents
        .react()
        .name("assistant")
        .tools(agents.tools())
        .maxSteps(10)
        .timeLimit(Duration.ofMinutes(5))
        .build();
  }

  @Bean
  JournalStore journals() {
    return JournalStore.inMemory();
  }
}
