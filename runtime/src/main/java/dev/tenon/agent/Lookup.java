package dev.tenon.agent;

import dev.tenon.model.Cancellation;
import dev.tenon.model.ModelException;
import java.util.function.UnaryOperator;

/**
 * What a loop must find out before its first step, and that neither its model nor a tool can tell
 * it. Unlike the loop, this may wait, keep state and reach outside. It has no effects, since it may
 * be repeated. See {@link Run#lookUp}.
 */
@FunctionalInterface
public interface Lookup {
  /**
   * The answer. Both texts may pass between processes, and the answer is kept in the journal.
   *
   * @param carry gives a task the state of this thread, if it is to run on another
   * @throws ModelException to end the run as {@link Outcome.Status#MODEL_FAILED}
   */
  String find(String question, Cancellation cancellation, UnaryOperator<Runnable> carry);
}
