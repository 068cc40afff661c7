package dev.tenon.agent.internal.run;

import dev.tenon.agent.Event;
import dev.tenon.agent.Listener;
import dev.tenon.internal.Threads;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Hands one run's events to each of its listeners, in order and off the run's threads. */
final class Listeners {
  private final Map<Listener, Line> lines;
  private final List<Line> own = new ArrayList<>();

  /** A listener of the run above keeps its line, and so hears of both runs in one order. */
  Listeners(List<Listener> all, @Nullable Listeners above) {
    this.lines = new LinkedHashMap<>(above == null ? Map.of() : above.lines);
    for (Listener listener : all) {
      if (!lines.containsKey(listener)) {
        Line line = new Line(listener);
        lines.put(listener, line);
        own.add(line);
      }
    }
  }

  /** Called under the run's lock. */
  void tell(Event event) {
    lines.values().forEach(line -> line.add(event));
  }

  /** Waits until this run's own listeners have caught up, for a second at most. */
  void drain() {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(1);
    try {
      for (Line line : own) {
        line.drain(deadline);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static final class Line {
    private final Listener listener;
    private CompletableFuture<?> delivered = CompletableFuture.completedFuture(null);

    Line(Listener listener) {
      this.listener = listener;
    }

    synchronized void add(Event event) {
      delivered = delivered.handleAsync((unused, thrown) -> deliver(event), Threads.workers());
    }

    void drain(long deadline) throws InterruptedException {
      try {
        last().get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      } catch (ExecutionException | TimeoutException behind) {
        // The listener gets the rest when it is ready. The run does not depend on it.
      }
    }

    private synchronized CompletableFuture<?> last() {
      return delivered;
    }

    private Event deliver(Event event) {
      try {
        listener.onEvent(event);
      } catch (RuntimeException e) {
        System.getLogger("dev.tenon")
            .log(System.Logger.Level.WARNING, "A listener failed on " + event, e);
      }
      return event;
    }
  }
}
