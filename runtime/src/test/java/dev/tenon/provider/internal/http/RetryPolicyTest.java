package dev.tenon.provider.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Retries;
import dev.tenon.provider.spi.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import okhttp3.Headers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetryPolicyTest {
  private static Optional<Long> millis(int attemptsMade, double jitter, String... headers) {
    return millis(ResponseReader.faultIn(429, Headers.of(headers), ""), attemptsMade, jitter);
  }

  private static Optional<Long> millis(Fault fault, int attemptsMade, double jitter) {
    Retries retries = RetryPolicy.start(attemptsMade + 1, jitter);
    List<Duration> pauses = new ArrayList<>();
    while (RetryPolicy.again(retries, fault, pauses::add)) {
      assertThat(pauses).hasSizeLessThanOrEqualTo(attemptsMade);
    }
    return pauses.stream().skip(attemptsMade - 1).findFirst().map(Duration::toMillis);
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
        ResponseReader.faultIn(
            429, Headers.of(), "{\"error\":{\"details\":[{\"retryDelay\":\"37s\"}]}}");
    assertThat(millis(google, 1, 0)).hasValue(37_000L);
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
