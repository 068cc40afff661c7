package dev.tenon.server;

import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.internal.Threads;
import dev.tenon.model.Cancellation;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * This server's hold on a run, and how far the run has come. It keeps a state and no queue, so it
 * holds little that the run does not, and a reader that falls behind only skips ahead.
 */
final class LiveRun implements AutoCloseable {
  /** The reason in the journal that keeps a run from being resumed by itself. */
  static final String STOPPED = "A person stopped the run.";

  private final Cancellation cancellation;
  private final Runnable release;
  // As in a journal, a step that is taken again keeps its place and only its last attempt.
  private final Map<Object, Event> events = new LinkedHashMap<>();
  private final Map<String, Event> progress = new LinkedHashMap<>();
  private final StringBuilder answer = new StringBuilder();
  private @Nullable List<Event> copyOfEvents;
  private int remarks;
  private long version;
  private boolean started;
  private boolean ended;
  private @Nullable Outcome outcome;

  private record Key(String path, boolean isEnd) {}

  /**
   * The run at one moment.
   *
   * @param progress the last report of each open call
   * @param piece what has been added to the answer since the view before
   * @param remarks how often the text so far has turned out not to be the answer
   */
  record View(
      long version,
      List<Event> events,
      List<Event> progress,
      String piece,
      int answerLength,
      int remarks,
      boolean ended) {
    static final View NONE = new View(-1, List.of(), List.of(), "", 0, 0, false);
  }

  /** What is released is free before anyone hears that the run has ended. */
  LiveRun(Cancellation cancellation, List<Event> past, Runnable release) {
    this.cancellation = cancellation;
    this.release = release;
    past.forEach(this::add);
  }

  Task watching(Task task) {
    return task.withCancellation(cancellation).withListener(this::hear);
  }

  /** Takes the answer as it is written, and passes it on if the task has a stream of its own. */
  Task streaming(Task task) {
    return task.withAnswerStream(
        task.answerStream().orElse(piece -> {}).andThen(this::write),
        task.remarkStream().orElse(remark -> {}).andThen(remark -> endRemark()));
  }

  /** Does the work on this thread, and lets the run go. */
  Outcome run(Supplier<Outcome> work) {
    try {
      Outcome result = work.get();
      synchronized (this) {
        outcome = result;
      }
      return result;
    } finally {
      close();
    }
  }

  /** Does the work on another thread, and returns once the run has started or failed to. */
  void detach(Supplier<Outcome> work, Runnable afterwards) {
    Threads.workers()
        .execute(
            () -> {
              try {
                run(work);
              } catch (RuntimeException | Error e) {
                Log.error("A run failed", e);
              } finally {
                afterwards.run();
              }
            });
    awaitStart(Duration.ofDays(1));
  }

  void stop() {
    cancellation.cancel(STOPPED);
  }

  synchronized Optional<Outcome> outcome() {
    return Optional.ofNullable(outcome);
  }

  /** A run starts once its input has passed the guardrails. */
  void awaitStart(Duration patience) {
    await(() -> started || ended, patience);
  }

  void awaitEnd(Duration patience) {
    await(() -> ended, patience);
  }

  /** The run as soon as it differs from an earlier view, or else when the time is up. */
  synchronized View after(View before, Duration patience) {
    await(() -> version != before.version(), patience);
    if (copyOfEvents == null) {
      copyOfEvents = List.copyOf(events.values());
    }
    String piece = answer.substring(remarks == before.remarks() ? before.answerLength() : 0);
    List<Event> reports = List.copyOf(progress.values());
    return new View(version, copyOfEvents, reports, piece, answer.length(), remarks, ended);
  }

  @Override
  public void close() {
    release.run();
    synchronized (this) {
      ended = true;
      changed();
    }
  }

  private synchronized void hear(Event event) {
    started = true;
    add(event);
    changed();
  }

  private void add(Event event) {
    if (event instanceof Event.ToolProgress) {
      progress.put(event.path(), event);
      return;
    }
    copyOfEvents = null;
    if (event instanceof Event.Note) {
      events.put(event, event);
    } else {
      progress.remove(event.path());
      events.remove(new Key(event.path(), true));
      events.put(new Key(event.path(), event instanceof Event.Ended), event);
    }
  }

  private synchronized void write(String piece) {
    answer.append(piece);
    changed();
  }

  private synchronized void endRemark() {
    answer.setLength(0);
    remarks++;
    changed();
  }

  private void changed() {
    version++;
    notifyAll();
  }

  private synchronized void await(BooleanSupplier condition, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    try {
      for (long left = patience.toNanos(); !condition.getAsBoolean() && left > 0; ) {
        TimeUnit.NANOSECONDS.timedWait(this, left);
        left = deadline - System.nanoTime();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new HttpError(503, "shutting_down", "The server is shutting down.");
    }
  }
}
