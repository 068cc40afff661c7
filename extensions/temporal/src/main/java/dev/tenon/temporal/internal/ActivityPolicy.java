package dev.tenon.temporal.internal;

import dev.tenon.internal.Texts;
import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import java.time.Duration;

/** How long a silent worker is waited for, and how often work that is safe to repeat is tried. */
public record ActivityPolicy(Duration heartbeatTimeout, int attempts) {
  // Temporal demands a limit. Tools and models have their own, and a lost worker stops beating.
  private static final Duration LONGEST_CALL = Duration.ofDays(1);

  /** Temporal must never make a second attempt at work that is not repeatable. */
  ActivityOptions optionsFor(String path, boolean repeatable) {
    return ActivityOptions.newBuilder()
        .setSummary(Texts.shorten(path, 150))
        .setStartToCloseTimeout(LONGEST_CALL)
        .setHeartbeatTimeout(heartbeatTimeout)
        .setRetryOptions(
            RetryOptions.newBuilder().setMaximumAttempts(repeatable ? attempts : 1).build())
        // Otherwise the worker that has the workflow keeps a plan's steps for itself.
        .setDisableEagerExecution(true)
        .build();
  }
}
