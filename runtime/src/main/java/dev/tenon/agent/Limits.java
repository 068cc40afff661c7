package dev.tenon.agent;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a run may spend, together with the runs nested in it.
 *
 * @param tokens null where none was set
 * @param time null where none was set
 */
record Limits(
    int steps, int toolCalls, @Nullable Long tokens, @Nullable Duration time, int concurrentCalls) {
  static final Limits UNSET =
      new Limits(Integer.MAX_VALUE, Integer.MAX_VALUE, null, null, Integer.MAX_VALUE);

  /** A limit on time that has been lifted. */
  static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();

  static final Duration DEFAULT_TOOL_TIMEOUT = Duration.ofMinutes(10);
  private static final Duration DEFAULT_TIME = Duration.ofHours(1);
  private static final long DEFAULT_TOKENS = 5_000_000;

  /** For the outermost run only, so that what it is allowed is not cut short further down. */
  Limits withDefaults(Host host) {
    // An engine's clock runs on while no worker is up, so an outage would end every run for good.
    Duration defaultTime = host.resumesOnlyAfterWaits() ? FOREVER : DEFAULT_TIME;
    return new Limits(
        steps,
        toolCalls,
        requireNonNullElse(tokens, DEFAULT_TOKENS),
        requireNonNullElse(time, defaultTime),
        concurrentCalls);
  }
}
