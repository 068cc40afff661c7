package dev.tenon.server;

import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;

/** Where a run stands, as clients are told. */
enum RunStatus {
  RUNNING,
  WAITING,
  /** It has work to do, and nobody is at it. */
  UNFINISHED,
  ANSWERED,
  FAILED,
  /** Only in a list of conversations. A run's own JSON has a flag for it. */
  STOPPED;

  /** As far as a journal can tell, which does not say whether anyone works on the run. */
  static RunStatus of(SavedRun run) {
    if (!run.waiting().isEmpty()) {
      return WAITING;
    }
    return switch (run.outcome().map(Outcome::status).orElse(Outcome.Status.WAITING)) {
      case WAITING -> UNFINISHED;
      case ANSWERED -> ANSWERED;
      default -> FAILED;
    };
  }

  boolean isOver() {
    return this == ANSWERED || this == FAILED || this == STOPPED;
  }

  String word() {
    return Steps.lower(this);
  }
}
