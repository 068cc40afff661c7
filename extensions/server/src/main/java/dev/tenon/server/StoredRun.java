package dev.tenon.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import java.util.Optional;

/**
 * One of a server's runs, as its journal had it when it was read.
 *
 * @param running whether anyone is known to work on it
 */
record StoredRun(String id, String requester, SavedRun saved, boolean running) {
  ObjectNode toJson() {
    return RunJson.of(saved, running).put("id", id).put("requester", requester);
  }

  RunStatus status() {
    return running ? RunStatus.RUNNING : RunStatus.of(saved);
  }

  StoredRun asRunning() {
    return new StoredRun(id, requester, saved, /* running= */ true);
  }

  Optional<Turn> turn() {
    return Turn.of(saved);
  }

  /** Whether a request has expired, or the server stopped before it had acted on a decision. */
  boolean isStalled() {
    if (!saved.waiting().isEmpty()) {
      return saved.waiting().stream().anyMatch(RunJson::hasExpired);
    }
    Outcome.Status status = saved.outcome().map(Outcome::status).orElse(Outcome.Status.CANCELLED);
    return !saved.holds().isEmpty()
        && saved.outcome().filter(end -> end.reason().startsWith(LiveRun.STOPPED)).isEmpty()
        && (status == Outcome.Status.WAITING || status == Outcome.Status.CANCELLED);
  }

  /** Tells the operator if the run's deletion takes the record of effects that have no answer. */
  void logLoss(String how) {
    saved
        .outcome()
        .filter(end -> !end.isAnswered() && !end.effects().isEmpty())
        .ifPresent(
            end ->
                Log.warn(
                    "The run %s %s. It had called %s, and has no answer."
                        .formatted(id, how, Failure.toolsOf(end.effects()))));
  }
}
