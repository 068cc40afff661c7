package dev.tenon.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A signal that work is no longer wanted. Any thread may give it, and it is never taken back. */
public final class Cancellation {
  private final Set<Registration> waiting = new LinkedHashSet<>();
  private volatile boolean cancelled;
  private volatile String reason = "";

  /** Creates a signal that has not been given. */
  public Cancellation() {}

  /** Gives the signal, and runs the actions that wait for it. */
  public void cancel() {
    cancel("");
  }

  /** As {@link #cancel()}, with a sentence that a run ends with. The first signal's stays. */
  public void cancel(String why) {
    List<Registration> due;
    synchronized (waiting) {
      reason = cancelled ? reason : why;
      cancelled = true;
      due = List.copyOf(waiting);
      waiting.clear();
    }
    due.forEach(registration -> registration.action.run());
  }

  /** Whether the signal has been given. */
  public boolean isCancelled() {
    return cancelled;
  }

  /** Why the signal was given, if that was said. */
  public Optional<String> reason() {
    return reason.isEmpty() ? Optional.empty() : Optional.of(reason);
  }

  /** Runs a quick action when the signal is given, or now if it has been. */
  public Registration onCancel(Runnable action) {
    Registration registration = new Registration(action);
    synchronized (waiting) {
      if (!cancelled) {
        waiting.add(registration);
        return registration;
      }
    }
    action.run();
    return registration;
  }

  /** An action that waits for the signal. */
  public final class Registration {
    private final Runnable action;

    private Registration(Runnable action) {
      this.action = action;
    }

    /** Stops waiting, so that a long-lived signal does not keep finished work alive. */
    public void remove() {
      synchronized (waiting) {
        waiting.remove(this);
      }
    }
  }
}
