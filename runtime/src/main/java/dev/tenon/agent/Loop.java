package dev.tenon.agent;

import java.util.Optional;

/**
 * An agent's way of working. A loop is deterministic: it starts no threads, reads no clock, keeps
 * no state between runs, and reaches models, tools and other agents only through its {@link Run}.
 */
@FunctionalInterface
public interface Loop {
  /** Works until it has the answer. To end without one, throw {@link Run#fail}. */
  String answer(Run run);

  /** What answers {@link Run#lookUp}. Most loops need none. */
  default Optional<Lookup> lookup() {
    return Optional.empty();
  }

  /**
   * Whether the loop's model only chooses who answers. Media that it cannot take is then named to
   * it, and does not fail the run.
   */
  default boolean onlyHandsOver() {
    return false;
  }
}
