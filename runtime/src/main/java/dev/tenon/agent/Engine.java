package dev.tenon.agent;

import dev.tenon.journal.Journal;
import java.util.function.UnaryOperator;

/**
 * What runs agents. It is a service, so that this package does not depend on its own
 * implementation. Programs call {@link Agent} and {@link SavedRun}, and neither call nor implement
 * this.
 */
public interface Engine {
  /** The engine in Tenon's runtime. */
  static Engine get() {
    return EngineLoader.engine();
  }

  /** See {@link Agent#run(Task)}. */
  Outcome run(Agent agent, Task task);

  /** See {@link Agent#resume(Journal, UnaryOperator)}. */
  Outcome resume(Agent agent, Journal journal, UnaryOperator<Task> again);

  /** See {@link SavedRun#read}. */
  SavedRun read(Journal journal);
}
