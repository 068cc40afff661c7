package dev.tenon.provider.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import java.util.stream.IntStream;
import okhttp3.Headers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetriesTest {
  private static Optional<Long> millis(int attemptsMade, double jitter, String... headers) {
    return Retries.delay(ServerErrors.of(429, Headers.of(headers), ""), attemptsMade, jitter)
        .map(Duration::toMillis);
  }

  @Test
  void theDelayDoublesFromHalfASecondToEight() {
    assertThat(IntStream.of(1, 2, 3, 5, 6, 100).mapToObj(made -> millis(made, 0).orElseThrow()))
        .containsExactly(500L, 1000L, 2000L, 8000L, 8000L, 8000L);
  }

  @Test
  void jitterTakesOffUpToAQuarter() {
    assertThat(millis(2, 1)).hasValue(750L);
  }

  @Test
  void theServersDelayIsObeyedInEachOfItsForms() {
    assertThat(millis(1, 1, "Retry-After", "1.5")).hasValue(1500L);
    assertThat(millis(1, 1, "Retry-After", "9", "retry-after-ms", "20")).hasValue(20L);
    assertThat(
            millis(
                1,
                1,
                "Date",
                "Fri, 02 Jan 2026 10:00:00 GMT",
                "Retry-After",
                "Fri, 02 Jan 2026 10:00:07 GMT"))
        .hasValue(7000L);
    Fault google =
        ServerErrors.of(429, Headers.of(), "{\"error\":{\"details\":[{\"retryDelay\":\"37s\"}]}}");
    assertThat(Retries.delay(google, 1, 0)).hasValue(Duration.ofSeconds(37));
  }

  @ParameterizedTest
  @ValueSource(strings = {"soon", "-1", "NaN", "", "Thu, 01 Jan 1998 00:00:00 GMT"})
  void aDelayThatMakesNoSenseIsIgnored(String value) {
    assertThat(millis(1, 0, "Retry-After", value)).hasValue(500L);
  }

  @Test
  void aDelayOverTwoMinutesEndsTheAttempts() {
    assertThat(millis(1, 0, "Retry-After", "121")).isEmpty();
  }
}
