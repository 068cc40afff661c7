package dev.tenon.server;

import dev.tenon.model.Cancellation;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** The runs under way: it bounds their number, and knows when the last reply has been sent. */
final class Runs {
  private static final int SPARE_LISTENERS = 100;

  private final int limit;
  private final Set<Slot> unreplied = new HashSet<>();
  private int working;
  private int listening;
  private boolean closing;

  Runs(int limit) {
    this.limit = limit;
  }

  /** How many clients may follow runs at once. Each keeps a thread. */
  static int mostListeners(int runs) {
    return runs + SPARE_LISTENERS;
  }

  synchronized Slot admit() {
    checkOpen();
    if (working == limit) {
      throw new HttpError(
          429, "too_many_runs", "The server is at its limit of " + limit + " concurrent runs.");
    }
    working++;
    Slot slot = new Slot(() -> working--);
    unreplied.add(slot);
    return slot;
  }

  /** A place for a client that follows a run, so that it too hears how the run ends. */
  synchronized Slot admitListener() {
    if (listening == mostListeners(limit)) {
      throw new HttpError(
          429, "too_many_listeners", "The server is at its limit of " + listening + " listeners.");
    }
    listening++;
    Slot slot = new Slot(() -> listening--);
    unreplied.add(slot);
    return slot;
  }

  synchronized void checkOpen() {
    if (closing) {
      throw new HttpError(503, "shutting_down", "The server is shutting down.");
    }
  }

  synchronized void refuseNew() {
    closing = true;
  }

  /** Whether every run was replied to in time. */
  synchronized boolean awaitReplies(Duration patience) {
    long began = System.nanoTime();
    long nanos = TimeUnit.NANOSECONDS.convert(patience);
    try {
      for (long left = nanos; !unreplied.isEmpty() && left > 0; ) {
        TimeUnit.NANOSECONDS.timedWait(this, left);
        left = nanos - (System.nanoTime() - began);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return unreplied.isEmpty();
  }

  void cancelAll() {
    List<Slot> slots;
    synchronized (this) {
      slots = List.copyOf(unreplied);
    }
    slots.forEach(slot -> slot.cancellation.cancel());
  }

  /** One run's place. */
  final class Slot implements AutoCloseable {
    private final Cancellation cancellation = new Cancellation();
    private final Runnable free;
    private boolean vacated;

    private Slot(Runnable free) {
      this.free = free;
    }

    Cancellation cancellation() {
      return cancellation;
    }

    /** Frees the place before the reply ends, so that the client's next request finds it free. */
    void vacate() {
      synchronized (Runs.this) {
        if (!vacated) {
          free.run();
        }
        vacated = true;
      }
    }

    @Override
    public void close() {
      cancellation.cancel();
      synchronized (Runs.this) {
        vacate();
        unreplied.remove(this);
        Runs.this.notifyAll();
      }
    }
  }
}
