package dev.tenon.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrendTest {
  @Test
  void aSlowLeakOfAnyKindFails() {
    assertThat(growing(minute -> new Sample(20_000 + 150L * minute, 50, 40, 30)))
        .containsExactly("live heap in KiB");
    assertThat(
            growing(minute -> new Sample(20_000, 50 + 2L * minute, 40 + 2L * minute, 3L * minute)))
        .containsExactly("threads", "file handles", "journals");
  }

  @Test
  void warmingUpAndOneBusyMomentPass() {
    assertThat(
            growing(
                minute -> new Sample(Math.min(minute, 5) * 4000L, minute == 19 ? 90 : 50, 40, 30)))
        .isEmpty();
  }

  private static List<String> growing(IntFunction<Sample> atMinute) {
    return Trend.allIn(IntStream.rangeClosed(1, 20).mapToObj(atMinute).toList()).stream()
        .filter(trend -> !trend.isFlat())
        .map(Trend::measure)
        .toList();
  }
}
