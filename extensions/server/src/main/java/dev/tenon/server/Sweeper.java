package dev.tenon.server;

import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * At a server's start, and now and then, ends the runs that a crash cut off, resumes the paused
 * runs that wait for no one, and deletes those that have been kept long enough.
 */
final class Sweeper {
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(10);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);

  private final Journals journals;
  private final Approvals approvals;
  private final Conversations conversations;
  private final Runs runs;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          work -> {
            Thread thread = new Thread(work, "tenon-sweeper");
            thread.setDaemon(true);
            return thread;
          });

  private Sweeper(Journals journals, Conversations conversations, Runs runs) {
    this.journals = journals;
    this.approvals = journals.approvals();
    this.conversations = conversations;
    this.runs = runs;
  }

  /** Short enough that neither time is overrun by more than its own length. */
  static Duration pauseFor(Duration timeout, Duration retention) {
    Duration shortest = Collections.min(List.of(timeout, retention, LONGEST_PAUSE));
    return Collections.max(List.of(shortest, SHORTEST_PAUSE));
  }

  static Sweeper start(Journals journals, Conversations conversations, Runs runs) {
    Sweeper sweeper = new Sweeper(journals, conversations, runs);
    long pause = journals.approvals().sweepPause().toMillis();
    Future<?> unused =
        sweeper.timer.scheduleWithFixedDelay(
            () -> attempt("The journals", sweeper::sweep), 0, pause, TimeUnit.MILLISECONDS);
    return sweeper;
  }

  /** Afterwards, each call that a crash left in doubt waits for a person. */
  static void endCrashedRuns(Journals journals) {
    attempt(
        "The journals",
        () ->
            forEach(
                journals.approvals().store().abandoned().stream(),
                journals,
                run -> {
                  if (run.saved().outcome().isEmpty()) {
                    journals.endAfterCrash(run);
                  }
                }));
  }

  /** A run that it has resumed goes on, and is waited for like any other. */
  void stop() {
    timer.shutdown();
  }

  private void sweep() {
    JournalStore store = approvals.store();
    Set<String> ids = new LinkedHashSet<>(store.abandoned());
    Stream.of(RunState.WAITING, RunState.STOPPED, RunState.FINISHED)
        .forEach(state -> ids.addAll(store.list(state)));
    Instant oldest = Instant.now().minus(approvals.retention());
    forEach(
        ids.stream()
            .filter(id -> !journals.index().isSettled(id, oldest))
            .takeWhile(id -> !timer.isShutdown()),
        journals,
        this::tend);
    // Looking for a conversation that has left the store takes it off the lists.
    journals.index().lastTurns().stream()
        .filter(last -> !ids.contains(last.runId()))
        .map(TurnIndex.Entry::turn)
        .takeWhile(last -> !timer.isShutdown())
        .forEach(
            last -> attempt("A conversation", () -> conversations.lastTurn(last.conversation())));
  }

  private void tend(StoredRun run) {
    if (journals.isSuperseded(run)) {
      return; // A conversation goes on, and goes, with its last turn.
    }
    if (run.isStalled() && journals.knowsRequester(run)) {
      try (Runs.Slot slot = runs.admit()) {
        journals.resume(run, () -> {}, slot).run();
      }
    } else if (run.saved().outcome().isEmpty()) {
      journals.endAfterCrash(run);
    } else if (run.saved().waiting().stream().allMatch(RunJson::hasExpired)
        && !RunJson.updated(run.saved()).isAfter(Instant.now().minus(approvals.retention()))) {
      delete(run);
    }
  }

  private void delete(StoredRun run) {
    if (run.turn().isPresent()) {
      conversations.expire(run.turn().get());
    } else if (approvals.store().delete(run.id())) {
      run.logLoss("was kept for its time, and is now deleted");
    }
  }

  private static void forEach(Stream<String> ids, Journals journals, Consumer<StoredRun> work) {
    ids.forEach(id -> attempt("The run " + id, () -> journals.find(id).ifPresent(work)));
  }

  private static void attempt(String what, Runnable work) {
    try {
      work.run();
    } catch (HttpError busy) {
      // The next sweep tries again.
    } catch (RuntimeException e) {
      Log.warn(what + " could not be swept: " + Texts.messageOf(e));
    }
  }
}
