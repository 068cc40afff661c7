package dev.tenon.eval;

import java.util.function.Consumer;

/**
 * What is being evaluated. It stops when its thread is interrupted. Its {@code toString} tells it
 * from another, and is the same in each JVM.
 */
interface Answerer {
  /** Asks once, and tells of each thing that may have an effect before that begins. */
  Attempt ask(String question, Effects effects) throws InterruptedException;

  /** Does the work that would otherwise count as the latency of the first questions. */
  default void prepare(Consumer<String> warn) {}

  /** False if a question can safely be asked any number of times. */
  boolean mayHaveEffects();
}
