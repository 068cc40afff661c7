package dev.tenon.temporal.internal;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Threads;
import dev.tenon.model.Cancellation;
import dev.tenon.tool.Progress;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.client.ActivityCompletionException;
import io.temporal.client.ActivityCompletionFailureException;
import io.temporal.client.ActivityWorkerShutdownException;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Tells Temporal that an activity's worker is alive, and stops the work if it is not wanted. */
final class Heartbeat implements AutoCloseable {
  private final ActivityExecutionContext activity;
  private final Thread working = Thread.currentThread();
  private final Cancellation unwanted = new Cancellation();
  private @Nullable Future<?> next;
  private volatile @Nullable String details;
  private boolean closed;

  private Heartbeat(ActivityExecutionContext activity) {
    this.activity = activity;
  }

  /** Beats for the current thread's work until it is closed. */
  static Heartbeat start(ActivityExecutionContext activity) {
    Heartbeat heartbeat = new Heartbeat(activity);
    heartbeat.scheduleNext();
    return heartbeat;
  }

  /** Given once the run has stopped, or has given this attempt up, or the work is stuck. */
  Cancellation unwanted() {
    return unwanted;
  }

  /** The next beats have this as their details. */
  void report(Progress latest) {
    details = latest.toString();
  }

  /** The details of an earlier attempt's last beat, which this attempt's beats then keep. */
  Optional<String> takeOver() {
    Optional<String> earlier = activity.getHeartbeatDetails(String.class);
    details = earlier.orElse(null);
    return earlier;
  }

  /** Beats at once, with details for the next attempt. */
  void leave(String forNext) {
    details = forNext;
    try {
      activity.heartbeat(forNext);
    } catch (ActivityCompletionException unheard) {
      // They are sent again with the attempt's failure.
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    requireNonNull(next).cancel(false);
    // An interrupted thread could not report to the server.
    Thread.interrupted();
  }

  private synchronized void scheduleNext() {
    if (!closed) {
      next = Threads.after(activity.getInfo().getHeartbeatTimeout().dividedBy(5), this::beat);
    }
  }

  private void beat() {
    if (unwanted.isCancelled()) {
      return; // The work is stuck. Silence makes Temporal go on without it.
    }
    try {
      activity.heartbeat(details);
    } catch (ActivityCompletionFailureException unreachable) {
      // The server may be back in time for the next beat.
    } catch (ActivityWorkerShutdownException leaving) {
      // No more beats are sent, but the work may still end and be reported. Only a shutdown that
      // does not wait interrupts it.
      return;
    } catch (ActivityCompletionException notWanted) {
      stopWork();
      return;
    }
    scheduleNext();
  }

  private synchronized void stopWork() {
    if (!closed) {
      unwanted.cancel();
      working.interrupt();
    }
  }
}
