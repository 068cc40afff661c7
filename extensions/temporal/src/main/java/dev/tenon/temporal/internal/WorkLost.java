package dev.tenon.temporal.internal;

import io.temporal.failure.TemporalFailure;
import io.temporal.failure.TimeoutFailure;

/** An activity has no result, and may or may not have been done. The message is a sentence. */
final class WorkLost extends Exception {
  private static final long serialVersionUID = 1;

  WorkLost(TemporalFailure failure) {
    // The failure's own text may be a stranger's, and a model may get to read this.
    super(
        failure.getCause() instanceof TimeoutFailure
            ? "The worker that had it was lost."
            : "It was cut short on its worker.",
        failure);
  }
}
