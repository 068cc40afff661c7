package dev.tenon.server;

import dev.tenon.agent.Outcome;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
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
  private final Runs runs;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          work -> {
            Thread thread = new Thread(work, "tenon-sweeper");
            thread.setDaemon(true);
            return thread;
          });

  private Sweeper(Journals journals, Runs runs) {
    this.journals = journals;
    this.approvals = journals.approvals();
    this.runs = runs;
  }

  /** Short enough that neither time is overrun by more than its own length. */
  static Duration pauseFor(Duration timeout, Duration retention) {
    Duration shortest = Collections.min(List.of(timeout, retention, LONGEST_PAUSE));
    return Collections.max(List.of(shortest, SHORTEST_PAUSE));
  }

  static Sweeper start(Journals journals, Runs runs) {
    Sweeper sweeper = new Sweeper(journals, runs);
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
                    journals.endAfterCrash(run.id());
                  }
                }));
  }

  /** A run that it has resumed goes on, and is waited for like any other. */
  void stop() {
    timer.shutdown();
  }

  private void sweep() {
    JournalStore store = approvals.store();
    Stream<String> ids =
        Stream.of(
                store.abandoned(),
                store.list(RunState.WAITING),
                store.list(RunState.STOPPED),
                store.list(RunState.FINISHED))
            .flatMap(List::stream);
    forEach(ids.takeWhile(id -> !timer.isShutdown()), journals, this::tend);
  }

  private void tend(StoredRun run) {
    if (run.isStalled() && journals.knowsRequester(run)) {
      try (Runs.Slot slot = runs.admit()) {
        journals.resume(run, () -> {}, slot);
      }
    } else if (run.saved().outcome().isEmpty()) {
      journals.endAfterCrash(run.id());
    } else if (run.saved().waiting().stream().allMatch(RunJson::hasExpired)
        && !run.changedAfter(Instant.now().minus(approvals.retention()))) {
      delete(run, run.saved().outcome().get());
    }
  }

  private void delete(StoredRun run, Outcome outcome) {
    if (approvals.store().delete(run.id())
        && !outcome.isAnswered()
        && !outcome.effects().isEmpty()) {
      Log.warn(
          "The run %s was kept for its time, and is now deleted. It had called %s, and has no answer."
              .formatted(run.id(), Failure.toolsOf(outcome.effects())));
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
