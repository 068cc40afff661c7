package dev.tenon.agent;

/**
 * Watches runs. It gets each run's events in order, on another thread, and cannot change the run:
 * what it throws is logged, and a run waits at most a second at its end for it to catch up.
 */
@FunctionalInterface
public interface Listener {
  /** Takes the next event. */
  void onEvent(Event event);
}
