package dev.tenon.agent.internal.run;

import dev.tenon.agent.AgentSpec.Limits;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.Texts;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Stops a run that takes too long. Its clock stands still while a person is being asked. */
final class TimeLimit {
  private static final Duration LEAST_PAUSE = Duration.ofSeconds(1);

  private final Scope scope;
  private final @Nullable Duration limit;
  private int waits;
  private Instant waitingSince = Instant.EPOCH;
  private Duration waited = Duration.ZERO;

  TimeLimit(Scope scope, @Nullable Duration limit) {
    this.scope = scope;
    this.limit = limit;
  }

  void start() {
    if (limit != null && !limit.equals(Limits.FOREVER)) {
      lookAfter(limit, limit);
    }
  }

  synchronized void beginWait() {
    if (waits++ == 0) {
      waitingSince = scope.host().instant();
    }
  }

  synchronized void endWait() {
    countWait();
    waits--;
  }

  private void lookAfter(Duration delay, Duration whole) {
    scope.host().after(delay, scope.cancellation(), () -> look(whole));
  }

  private void look(Duration whole) {
    Duration owed = takeWaited();
    if (owed.compareTo(Duration.ZERO) > 0) {
      lookAfter(owed, whole);
    } else {
      String reason =
          "The run took longer than its limit of "
              + Texts.of(whole)
              + " (timeLimit, or time_limit in a workflow file).";
      scope.stop(new Stop(Outcome.Status.TIME_LIMIT, reason));
    }
  }

  private synchronized Duration takeWaited() {
    countWait();
    // With next to no time left, a long wait would otherwise keep the timer spinning.
    Duration owed = waits > 0 && waited.compareTo(LEAST_PAUSE) < 0 ? LEAST_PAUSE : waited;
    waited = Duration.ZERO;
    return owed;
  }

  private void countWait() {
    if (waits > 0) {
      Instant now = scope.host().instant();
      waited = waited.plus(Duration.between(waitingSince, now));
      waitingSince = now;
    }
  }
}
