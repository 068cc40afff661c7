package dev.tenon.agent.internal.run;

import dev.tenon.agent.Event;
import dev.tenon.agent.Listener;
import dev.tenon.internal.Threads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Hands one run's events to one listener, in order and off the run's threads. */
final class ListenerQueue {
  private final Listener listener;
  private CompletableFuture<?> delivered = CompletableFuture.completedFuture(null);

  ListenerQueue(Listener listener) {
    this.listener = listener;
  }

  synchronized void add(Event event) {
    delivered = delivered.handleAsync((unused, thrown) -> deliver(event), Threads.workers());
  }

  /** Waits until the listener has caught up, or until this time of {@link System#nanoTime}. */
  void drain(long deadline) {
    Future<?> last;
    synchronized (this) {
      last = delivered;
    }
    try {
      last.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException behind) {
      // The listener gets the rest when it is ready. The run does not depend on it.
    }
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
