package dev.tenon.internal;

import java.time.Duration;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Counts the attempts at one piece of work, and pauses between them, twice as long each time.
 * Whether a failure is worth another attempt is the caller's to say:
 *
 * <pre>{@code
 * Retries retries = Retries.upTo(3, firstPause, longestPause);
 * do {
 *   result = attempt();
 * } while (result.mayPass() && retries.again());
 * }</pre>
 */
public final class Retries {
  private static final int MOST_DOUBLINGS = 20;

  private final int attempts;
  private final long nanos;
  private final Duration firstPause;
  private final Duration longestPause;
  private final long start = System.nanoTime();
  private double jitter;
  private @Nullable Duration askedPause;
  private int attempt = 1;

  private Retries(int attempts, long nanos, Duration firstPause, Duration longestPause) {
    this.attempts = attempts;
    this.nanos = nanos;
    this.firstPause = firstPause;
    this.longestPause = longestPause;
  }

  /** This many attempts in all, the first included. */
  public static Retries upTo(int attempts, Duration firstPause, Duration longestPause) {
    return new Retries(attempts, Long.MAX_VALUE, firstPause, longestPause);
  }

  /** Attempts until this time from now has passed. */
  public static Retries within(Duration time, Duration firstPause, Duration longestPause) {
    return new Retries(Integer.MAX_VALUE, time.toNanos(), firstPause, longestPause);
  }

  /**
   * Takes up to a quarter off each pause, so that callers who failed together do not return
   * together.
   *
   * @param random from 0 to 1
   */
  public Retries withJitter(double random) {
    jitter = random / 4;
    return this;
  }

  /** Makes the next pause this long, as a server may ask. Null leaves it as it would be. */
  public Retries after(@Nullable Duration pause) {
    askedPause = pause;
    return this;
  }

  /** The number of the attempt that is under way, from 1. */
  public int attempt() {
    return attempt;
  }

  /** Whether another attempt is allowed. If so, this thread has slept through the pause. */
  public boolean again() throws InterruptedException {
    if (isSpent()) {
      return false;
    }
    Thread.sleep(nextPause().toMillis());
    return true;
  }

  /**
   * Whether another attempt is allowed, and still wanted after the pause.
   *
   * @param pause waits for the time that it is given, or returns false if the work is cancelled
   */
  public boolean again(Predicate<Duration> pause) {
    return !isSpent() && pause.test(nextPause());
  }

  /** Whether the attempt that is under way is the last. */
  public boolean isSpent() {
    return attempt >= attempts || System.nanoTime() - start > nanos;
  }

  private Duration nextPause() {
    Duration doubled = firstPause.multipliedBy(1L << Math.min(attempt - 1, MOST_DOUBLINGS));
    Duration full = doubled.compareTo(longestPause) < 0 ? doubled : longestPause;
    Duration pause =
        askedPause != null ? askedPause : full.minusMillis(Math.round(full.toMillis() * jitter));
    askedPause = null;
    attempt++;
    return pause;
  }
}
