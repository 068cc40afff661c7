package dev.tenon.provider.internal.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.model.Cancellation;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import okhttp3.Headers;
import okhttp3.Interceptor;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Whether and when to try again, by the rules of the vendors' own clients. */
final class Retries {
  private static final Duration LONGEST_OBEYED = Duration.ofMinutes(2);
  private static final long FIRST_MILLIS = 500;
  private static final int MOST_DOUBLINGS = 4;

  private Retries() {}

  static boolean mayPass(int status) {
    return status == 408 || status == 409 || status == 429 || status >= 500;
  }

  /** Lets the response's headers overrule what its status implies. */
  static Fault obey(Headers headers, Fault fault) {
    String verdict = headers.get("x-should-retry");
    return fault
        .mayPass(verdict == null ? fault.mayPass() : verdict.equals("true"))
        .after(
            amount(headers.get("retry-after-ms"), 1)
                .or(() -> amount(headers.get("Retry-After"), 1000))
                .or(() -> untilDate(headers))
                .orElse(fault.serverDelay()));
  }

  /**
   * Keeps OkHttp from repeating a 408 or 503 on its own, uncounted, and from throwing at a huge
   * delay. It does neither when the delay is not a plain integer.
   */
  static Response leaveToUs(Interceptor.Chain chain) throws IOException {
    Response response = chain.proceed(chain.request());
    if (response.code() != 408 && response.code() != 503) {
      return response;
    }
    String delay = requireNonNullElse(response.header("Retry-After"), "-1");
    String fraction = delay.matches("\\d+") ? ".0" : "";
    return response.newBuilder().header("Retry-After", delay + fraction).build();
  }

  /** Google gives its delay among an error's details, as {@code "retryDelay":"37s"}. */
  static @Nullable Duration delayIn(JsonNode details) {
    return amount(details.findPath("retryDelay").asText().replace("s", ""), 1000).orElse(null);
  }

  /**
   * The wait before another attempt, or empty if there should be none.
   *
   * @param jitter from 0 to 1; it keeps callers that failed together from returning together
   */
  static Optional<Duration> delay(Fault fault, int attemptsMade, double jitter) {
    Duration asked = fault.serverDelay();
    if (!fault.mayPass() || (asked != null && asked.compareTo(LONGEST_OBEYED) > 0)) {
      return Optional.empty();
    }
    long full = FIRST_MILLIS << Math.min(attemptsMade - 1, MOST_DOUBLINGS);
    return Optional.of(
        requireNonNullElse(asked, Duration.ofMillis(Math.round(full * (1 - jitter / 4)))));
  }

  /** Waits, unless the call is cancelled first. */
  static void pause(Duration delay, Cancellation cancellation) {
    CountDownLatch cancelled = new CountDownLatch(1);
    Cancellation.Registration wake = cancellation.onCancel(cancelled::countDown);
    try {
      if (cancelled.await(delay.toMillis(), TimeUnit.MILLISECONDS)) {
        throw Fault.cancelled();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Fault.cancelled();
    } finally {
      wake.remove();
    }
  }

  private static Optional<Duration> amount(@Nullable String text, int millisEach) {
    try {
      double millis = text == null ? -1 : Double.parseDouble(text) * millisEach;
      return millis >= 0
          ? Optional.of(Duration.ofMillis((long) Math.ceil(millis)))
          : Optional.empty();
    } catch (NumberFormatException notANumber) {
      return Optional.empty();
    }
  }

  /** Measured on the server's clock where it shows one, since ours may differ. */
  private static Optional<Duration> untilDate(Headers headers) {
    Instant now = requireNonNullElse(headers.getInstant("Date"), Instant.now());
    return Optional.ofNullable(headers.getInstant("Retry-After"))
        .map(then -> Duration.between(now, then))
        .filter(delay -> !delay.isNegative());
  }
}
