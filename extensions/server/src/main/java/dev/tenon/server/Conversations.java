package dev.tenon.server;

import dev.tenon.agent.Task;
import dev.tenon.journal.RunState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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

  /**
   * The last turn of each of this owner's conversations. The first call reads all that is unread.
   */
  synchronized List<TurnIndex.Entry> of(String owner) {
    if (!indexed) {
      for (RunState state : RunState.values()) {
        readUnknown(journals.approvals().store().list(state));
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

  /**
   * What the index has on each turn up to this one, once it has read any that it lacked. A store in
   * memory may have forgotten some.
   */
  List<TurnIndex.Entry> upTo(Turn last) {
    if (index.turnsOf(last.conversation()).size() <= last.number()) {
      readUnknown(last.runIdsSoFar());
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
    erase(last, () -> requireOver(last.runId()));
  }

  /** As {@link #delete}, also if it has holds, which have expired. */
  void expire(Turn last) {
    erase(last, () -> {});
  }

  /**
   * From the end, so that what a crash leaves is still a conversation. Every turn is held, since
   * each is the last for a moment, and must then be neither followed nor resumed.
   */
  private void erase(Turn last, Runnable check) {
    List<String> ids = last.runIdsSoFar();
    List<LiveRun> held = new ArrayList<>(List.of(hold(last.nextRunId())));
    try {
      check.run();
      ids.forEach(id -> held.add(hold(id)));
      if (journals.find(last.nextRunId()).isPresent()) {
        throw busy();
      }
      for (int number = last.number(); number >= 0; number--) {
        String id = ids.get(number);
        Optional<StoredRun> unanswered =
            index.isSettled(id, Instant.MIN) ? Optional.empty() : journals.findIfReadable(id);
        if (journals.approvals().store().delete(id)) {
          unanswered.ifPresent(gone -> gone.logLoss("is deleted with its conversation"));
        }
      }
      index.forget(last.conversation());
    } finally {
      held.forEach(LiveRun::close);
    }
  }

  private LiveRun hold(String runId) {
    return journals.tryHold(runId).orElseThrow(Conversations::busy);
  }

  /** Reading a turn puts it in the index. */
  private void readUnknown(List<String> runIds) {
    runIds.stream().filter(id -> index.find(id).isEmpty()).forEach(journals::findIfReadable);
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

  /** A turn that a failed store or another replica's crash has cut off is ended first. */
  private void requireOver(String runId) {
    StoredRun run = journals.current(runId).orElseThrow(Conversations::busy);
    if (!run.running() && run.saved().outcome().isEmpty()) {
      journals.endAfterCrash(run);
      run = journals.current(runId).orElseThrow(Conversations::busy);
    }
    if (!run.status().isOver()) {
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
