package dev.tenon.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.temporal.common.WorkflowExecutionHistory;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Workers of every later release must rebuild these runs of release 0.1.0. Each is a turn of a
 * conversation on a scripted model, with an approval. Never record them anew.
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

  @Test
  void otherStepsWouldBeNoticed() {
    assertThatThrownBy(() -> cluster.replay(history("react"), desk.agent("rewoo")))
        .hasStackTraceContaining("no longer takes the step");
  }

  private static WorkflowExecutionHistory history(String loop) throws IOException {
    try (InputStream json =
        ReleasedHistoryTest.class.getResourceAsStream("0.1.0-" + loop + ".json")) {
      return WorkflowExecutionHistory.fromJson(new String(json.readAllBytes(), UTF_8));
    }
  }
}
