package dev.tenon.agent;

import dev.tenon.internal.Texts;
import org.jspecify.annotations.Nullable;

/** Unwinds a loop whose run is over. */
final class Stop extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Outcome.Status status;

  Stop(Outcome.Status status, String reason, @Nullable Throwable cause) {
    super(reason, cause, false, false);
    this.status = status;
  }

  Stop(Outcome.Status status, String reason) {
    this(status, reason, null);
  }

  static Stop of(Throwable thrown, Scope scope, Hooks hooks) {
    if (thrown instanceof Stop stop) {
      return stop;
    }
    Agent agent = scope.agent();
    // An engine puts a run away with an Error, which is nothing to log.
    String words =
        thrown instanceof Error && scope.host().isReplaying()
            ? thrown.getClass().getName()
            : agent.settings().describe(thrown, agent.loop(), hooks);
    return new Stop(Outcome.Status.CRASHED, agent.name() + " crashed: " + words, thrown);
  }

  Outcome.Status status() {
    return status;
  }

  String reason() {
    return Texts.messageOf(this);
  }
}
