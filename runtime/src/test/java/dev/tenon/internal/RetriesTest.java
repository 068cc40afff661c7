package dev.tenon.internal;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RetriesTest {
  private final List<Duration> pauses = new ArrayList<>();

  @Test
  void pausesDoubleUpToTheLongestAndAnAskedOneCountsOnce() {
    Retries retries = Retries.upTo(5, ofMillis(10), ofMillis(50)).after(Duration.ZERO);
    List<Integer> attempts = new ArrayList<>();
    do {
      attempts.add(retries.attempt());
    } while (retries.again(pauses::add));

    assertThat(attempts).containsExactly(1, 2, 3, 4, 5);
    assertThat(pauses).map(Duration::toMillis).containsExactly(0L, 20L, 40L, 50L);
  }

  @Test
  void thereIsNoPauseOnceTheTimeHasPassed() {
    assertThat(Retries.within(ofMillis(-1), ofMillis(1), ofMillis(1)).again(pauses::add)).isFalse();
    assertThat(pauses).isEmpty();
  }

  @Test
  void aCancelledOrInterruptedPauseEndsTheAttempts() {
    Retries retries = Retries.within(Duration.ofHours(1), Duration.ZERO, Duration.ZERO);

    assertThat(retries.again(time -> false)).isFalse();
    Thread.currentThread().interrupt();
    assertThatThrownBy(retries::again).isInstanceOf(InterruptedException.class);
  }
}
