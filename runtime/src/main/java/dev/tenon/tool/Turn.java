package dev.tenon.tool;

import dev.tenon.internal.Texts;
import dev.tenon.internal.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A sequential call's turn at its instance. Calls take turns in the order in which they came. One
 * that is made for a call that has the turn goes ahead, since that call is waiting for it.
 */
final class Turn implements AutoCloseable {
  private static final Duration LONGEST_STANDSTILL = Duration.ofMinutes(20);
  private static final ReentrantLock LOCK = new ReentrantLock();

  /** It holds an instance only while a call has or awaits its turn. */
  private static final IdentityHashMap<Object, Line> LINES = new IdentityHashMap<>();

  private final @Nullable Turn outer;
  private final Condition called = LOCK.newCondition();
  private @Nullable Line line;

  /** The caller, the method and its result may each be the last to need the turn. */
  private int users = 1;

  private Turn(@Nullable Turn outer) {
    this.outer = outer;
  }

  /** The call gave up waiting, and did not run. */
  static final class Missed extends Exception {
    private static final long serialVersionUID = 1;

    private Missed(String why) {
      super(why, null, false, false);
    }

    ToolResult toResult(ToolSpec spec) {
      return ToolResult.error(
          ToolResult.Failure.REFUSED, spec.name() + " did not run: " + getMessage());
    }
  }

  /** Waits until no other sequential call on the owner is under way. */
  static Turn take(Object owner, ToolSpec spec, ToolContext context) throws Missed {
    Turn turn =
        new Turn(
            Threads.principal() instanceof Turn own ? own : context.find(Turn.class).orElse(null));
    // Twice, so that a call ahead which runs into the same timeout has time to end.
    Duration patience = spec.timeout().map(it -> it.multipliedBy(2)).orElse(LONGEST_STANDSTILL);
    LOCK.lock();
    try {
      turn.waitIn(LINES.computeIfAbsent(owner, Line::new), patience);
      return turn;
    } catch (Missed missed) {
      turn.close();
      throw missed;
    } finally {
      LOCK.unlock();
    }
  }

  /** Runs the method on any thread. The turn lasts until it ends, even if its caller has left. */
  ToolResult during(Callable<ToolResult> method) throws Exception {
    if (!keep()) {
      throw new InterruptedException();
    }
    try {
      return Threads.onBehalfOf(this, method);
    } finally {
      close();
    }
  }

  /** Makes the turn of the current thread's call last until the stage is complete. */
  static void extendOver(CompletionStage<?> stage) {
    if (Threads.principal() instanceof Turn turn && turn.keep()) {
      CompletionStage<?> unused = stage.whenComplete((value, thrown) -> turn.close());
    }
  }

  @Override
  public void close() {
    LOCK.lock();
    try {
      if (--users == 0 && line != null) {
        line.leave(this);
        line = null;
      }
    } finally {
      LOCK.unlock();
    }
  }

  private boolean keep() {
    LOCK.lock();
    try {
      return users > 0 && ++users > 1;
    } finally {
      LOCK.unlock();
    }
  }

  private void waitIn(Line joined, Duration patience) throws Missed {
    line = joined;
    joined.waiting.add(this);
    joined.callNext();
    if (outer != null && waitsFor(this, new HashSet<>())) {
      throw new Missed("it and another sequential call would wait for each other.");
    }
    try {
      while (!joined.running.contains(this)) {
        long before = joined.moves;
        if (!called.await(TimeUnit.NANOSECONDS.convert(patience), TimeUnit.NANOSECONDS)
            && joined.moves == before) {
          throw new Missed(
              "another sequential call has not ended within " + Texts.of(patience) + ".");
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Missed("it was interrupted while it waited for its turn.");
    }
  }

  private boolean isWithin(Turn other) {
    return outer != null && (outer.equals(other) || outer.isWithin(other));
  }

  /** Whether this waits, however indirectly, for a call that cannot end before the given one. */
  private boolean waitsFor(Turn last, Set<Turn> visited) {
    if (line == null || line.running.contains(this) || !visited.add(this)) {
      return false;
    }
    return line.running.stream()
        .filter(ahead -> !isWithin(ahead))
        .anyMatch(
            ahead ->
                last.isWithin(ahead)
                    || LINES.values().stream()
                        .flatMap(other -> other.waiting.stream())
                        .anyMatch(inner -> inner.isWithin(ahead) && inner.waitsFor(last, visited)));
  }

  /** The calls on one instance. Those that are running lie one within the other. */
  private static final class Line {
    final Object owner;
    final List<Turn> running = new ArrayList<>();
    final List<Turn> waiting = new ArrayList<>();
    long moves;

    Line(Object owner) {
      this.owner = owner;
    }

    void callNext() {
      for (Turn next : waiting) {
        if (running.stream().allMatch(next::isWithin)) {
          waiting.remove(next);
          running.add(next);
          moves++;
          next.called.signal();
          return;
        }
      }
    }

    void leave(Turn turn) {
      waiting.remove(turn);
      running.remove(turn);
      callNext();
      if (running.isEmpty()) {
        LINES.remove(owner);
      }
    }
  }
}
