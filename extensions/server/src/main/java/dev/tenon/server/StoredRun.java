package dev.tenon.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import java.time.Instant;
import java.util.stream.Stream;

/** One of a server's runs, as its journal had it when it was read. */
record StoredRun(String id, String requester, SavedRun saved) {
  ObjectNode toJson() {
    return RunJson.of(saved).put("id", id).put("requester", requester);
  }

  /** Whether a request has expired, or the server stopped before it had acted on a decision. */
  boolean isStalled() {
    if (!saved.waiting().isEmpty()) {
      return saved.waiting().stream().anyMatch(RunJson::hasExpired);
    }
    Outcome.Status status = saved.outcome().map(Outcome::status).orElse(Outcome.Status.CANCELLED);
    return !saved.holds().isEmpty()
        && (status == Outcome.Status.WAITING || status == Outcome.Status.CANCELLED);
  }

  boolean changedAfter(Instant time) {
    return Stream.concat(
            saved.events().stream().map(Event::time),
            saved.holds().stream().map(Hold::decidedAt).flatMap(at -> at.stream()))
        .anyMatch(time::isBefore);
  }
}
