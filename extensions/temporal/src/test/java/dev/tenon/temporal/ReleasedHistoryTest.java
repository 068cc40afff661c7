package dev.tenon.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Agent;
import io.temporal.common.WorkflowExecutionHistory;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Workers of every later release must rebuild these runs of release 0.1.0, which were made on
 * scripted models. Never record them anew.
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

  static WorkflowExecutionHistory history(String loop) throws IOException {
    try (InputStream json =
        ReleasedHistoryTest.class.getResourceAsStream("0.1.0-" + loop + ".json")) {
      return WorkflowExecutionHistory.fromJson(new String(json.readAllBytes(), UTF_8));
    }
  }
}
