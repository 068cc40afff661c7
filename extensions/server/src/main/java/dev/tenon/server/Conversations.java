package dev.tenon.server;

import dev.tenon.agent.Task;
import dev.tenon.journal.RunState;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds, extends and deletes conversations. Whoever changes one first takes hold of the run of its
 * next turn, and only then looks at its last, so two changes never both go ahead.
 */
final class Conversations {
  private static final int MOST_TURNS = 200;

  private final Journals journals;
  private final TurnIndex index;
  private final Runs runs;
  private final Duration patience;
  private boolean indexed;

  Conversations(Journals journals, Runs runs, Duration patience) {
    this.journals = journals;
    this.index = journals.index();
    this.runs = runs;
    this.patience = patience;
  }

  /** The last turn of each of this owner's conversations. The first call reads every journal. */
  synchronized List<TurnIndex.Entry> of(String owner) {
    if (!indexed) {
      for (RunState state : RunState.values()) {
        journals.approvals().store().list(state).forEach(journals::findIfReadable);
      }
      indexed = true;
    }
    return index.lastTurns().stream().filter(last -> last.turn().owner().equals(owner)).toList();
  }

  /** Another replica may have added turns, or deleted them, and the index then follows. */
  Optional<StoredRun> lastTurn(String id) {
    int known = index.lastNumber(id);
    Optional<StoredRun> last = lastFrom(id, Math.max(0, known));
    if (last.isEmpty() && known >= 0) {
      index.forget(id);
      return lastFrom(id, 0);
    }
    return last;
  }

  /** The turns before this one, oldest first. A store in memory may have forgotten some. */
  Stream<StoredRun> before(Turn turn) {
    return IntStream.range(0, turn.number())
        .mapToObj(number -> Turn.runId(turn.conversation(), number))
        .flatMap(id -> journals.findIfReadable(id).stream());
  }

  /** What the index has on each turn up to this one, once it has read any that it lacked. */
  List<TurnIndex.Entry> upTo(Turn last) {
    if (index.turnsOf(last.conversation()).size() <= last.number()) {
      before(last).forEach(indexedByReading -> {});
    }
    return index.turnsOf(last.conversation());
  }

  /** The run that a request with this key has started, in the conversation that ends with this. */
  Optional<StoredRun> startedBy(String key, Turn last) {
    return upTo(last).stream()
        .map(TurnIndex.Entry::turn)
        .filter(turn -> turn.key().equals(key))
        .findFirst()
        .flatMap(turn -> journals.current(turn.runId()));
  }

  /** Starts the turn, which goes on by itself and gives back the room of the request's body. */
  StoredRun start(Turn turn, Task task, Requester requester, Exchange exchange) {
    if (turn.number() == MOST_TURNS) {
      throw new HttpError(
          409,
          "conversation_full",
          "A conversation may have " + MOST_TURNS + " turns. Start a new one.");
    }
    Runs.Slot slot = runs.admit();
    LiveRun live = journals.tryHold(turn.runId(), slot).orElse(null);
    if (live == null) {
      // It may be the same request, sent twice.
      slot.close();
      journals.live(turn.runId()).ifPresent(other -> other.awaitStart(patience));
      return started(turn).orElseThrow(Conversations::busy);
    }
    try {
      if (turn.number() > 0) {
        requireOver(Turn.runId(turn.conversation(), turn.number() - 1));
      }
    } catch (RuntimeException e) {
      live.close();
      slot.close();
      throw e;
    }
    Runnable freeRoom = exchange.keepRoom();
    live.detach(
        () -> journals.startTurn(turn, task, requester, live),
        () -> {
          freeRoom.run();
          slot.close();
        });
    return started(turn)
        .orElseThrow(
            () ->
                new HttpError(
                    500,
                    "journal_error",
                    "The server cannot save the turn, so nothing ran. Its log has the cause."));
  }

  /** Deletes the conversation that ends with this turn, unless it is running or waiting. */
  void delete(Turn last) {
    alone(
        last,
        () -> {
          requireOver(last.runId());
          erase(last);
        });
  }

  /** As {@link #delete}, also if it has holds, which have expired. */
  void expire(Turn last) {
    alone(last, () -> erase(last));
  }

  private void alone(Turn last, Runnable change) {
    LiveRun next = journals.tryHold(last.nextRunId()).orElseThrow(Conversations::busy);
    try {
      change.run();
    } finally {
      next.close();
    }
  }

  /** From the end, so that what a crash leaves is still a conversation. */
  private void erase(Turn last) {
    if (journals.live(last.runId()).isPresent() || journals.find(last.nextRunId()).isPresent()) {
      throw busy();
    }
    for (int number = last.number(); number >= 0; number--) {
      String id = Turn.runId(last.conversation(), number);
      Optional<StoredRun> run = journals.findIfReadable(id);
      if (journals.approvals().store().delete(id)) {
        run.ifPresent(gone -> gone.logLoss("is deleted with its conversation"));
      }
    }
    index.forget(last.conversation());
  }

  private Optional<StoredRun> lastFrom(String id, int number) {
    Optional<StoredRun> last = Optional.empty();
    for (int next = number; ; next++) {
      Optional<StoredRun> run = journals.current(Turn.runId(id, next));
      if (run.isEmpty()) {
        return last;
      }
      last = run;
    }
  }

  /** The turn's run, unless another request has taken its place. */
  private Optional<StoredRun> started(Turn turn) {
    Optional<StoredRun> run = journals.current(turn.runId());
    if (run.isPresent() && !run.get().turn().equals(Optional.of(turn))) {
      throw busy();
    }
    return run;
  }

  private void requireOver(String runId) {
    String status = journals.current(runId).map(StoredRun::status).orElse("");
    if (!status.equals("answered") && !status.equals("failed")) {
      throw busy();
    }
  }

  private static HttpError busy() {
    return new HttpError(
        409,
        "conversation_busy",
        "The conversation's last turn has not ended, so this request did nothing. It is running, or waits for a person.");
  }
}
