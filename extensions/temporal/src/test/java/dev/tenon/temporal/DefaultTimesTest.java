package dev.tenon.temporal;

import static dev.tenon.helpers.Timers.passTenMinutes;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import io.temporal.api.history.v1.HistoryEvent;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** By default a run has no limit on its time, and each of its calls has one. */
class DefaultTimesTest {
  @RegisterExtension static final Cluster cluster = new Cluster();

  private final CountDownLatch entered = new CountDownLatch(1);
  private final CompletableFuture<Boolean> released = new CompletableFuture<>();
  private final Desk deafToInterrupts =
      new Desk(
          line -> {
            entered.countDown();
            released.join();
          });

  @AfterEach
  void release() {
    released.complete(true);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyALimitThatWasSetRunsOnThroughAnOutage(boolean set) {
    var agent = new Desk(line -> {}).react("price \"a\"");
    TemporalRun run = cluster.start((set ? agent.timeLimit(Duration.ofHours(1)) : agent).build());

    assertThat(run.await().isAnswered()).isTrue();
    assertThat(cluster.client().fetchHistory(run.id()).getEvents())
        .filteredOn(HistoryEvent::hasTimerStartedEventAttributes)
        .hasSize(set ? 1 : 0);
  }

  @Test
  void aHungEffectWaitsForAPerson() throws Exception {
    TemporalRun run = hungIn("send \"a\"");

    assertThatRun(run.await()).ended(Status.WAITING);
    assertThat(run.waiting()).extracting(Hold::reason).containsExactly(Hold.Reason.EFFECT_UNKNOWN);
  }

  @Test
  void aHungReadIsAnErrorForTheModel() throws Exception {
    assertThat(hungIn("price \"a\"").await().text()).contains("price has no result");
  }

  private TemporalRun hungIn(String call) throws Exception {
    TemporalAgents.Builder agents =
        TemporalAgents.builder(deafToInterrupts.react(call).build())
            .heartbeatTimeout(Duration.ofSeconds(2))
            .attempts(1);
    TemporalRun run = cluster.start(agents, Task.of("q"));
    assertThat(entered.await(1, MINUTES)).isTrue();
    passTenMinutes();
    return run;
  }
}
