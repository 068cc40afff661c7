package dev.tenon.provider.internal.http;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.Retries;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.provider.spi.Fault;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import okhttp3.Headers;
import okhttp3.Interceptor;
import okhttp3.Response;

/** Whether and when to try again, by the rules of the vendors' own clients. */
final class RetryPolicy {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(8);
  private static final Duration LONGEST_OBEYED = Duration.ofMinutes(2);

  private RetryPolicy() {}

  static Retries start(int attempts, double jitter) {
    return Retries.upTo(attempts, FIRST_PAUSE, LONGEST_PAUSE).withJitter(jitter);
  }

  /** Whether to make another attempt after this fault, for which it has then paused. */
  static boolean again(Retries retries, Fault fault, Predicate<Duration> pause) {
    Duration asked = fault.serverDelay();
    return fault.mayPass()
        && (asked == null || asked.compareTo(LONGEST_OBEYED) <= 0)
        && retries.after(asked).again(pause);
  }

  /** Lets the response's headers overrule what its status implies. The most exact comes last. */
  static Fault obey(Headers headers, Fault fault) {
    Instant date = headers.getInstant("Retry-After");
    if (date != null) {
      // Measured on the server's clock where it shows one, since ours may differ.
      Instant now = requireNonNullElse(headers.getInstant("Date"), Instant.now());
      fault.delayedBy(Long.toString(Duration.between(now, date).toMillis()), 1);
    }
    String verdict = headers.get("x-should-retry");
    return fault
        .mayPass(verdict == null ? fault.mayPass() : verdict.equals("true"))
        .delayedBy(headers.get("Retry-After"), 1000)
        .delayedBy(headers.get("retry-after-ms"), 1);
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

  /** Waits, and throws if the call is cancelled first. */
  static boolean pause(Duration delay, Cancellation cancellation) {
    CountDownLatch cancelled = new CountDownLatch(1);
    Cancellation.Registration wake = cancellation.onCancel(cancelled::countDown);
    try {
      if (!cancelled.await(delay.toMillis(), TimeUnit.MILLISECONDS)) {
        return true;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      wake.remove();
    }
    throw new Fault(Kind.CANCELLED);
  }
}
