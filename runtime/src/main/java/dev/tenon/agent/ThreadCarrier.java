package dev.tenon.agent;

import dev.tenon.tool.Toolset;
import java.util.Optional;

/** Takes thread-local state, such as a security context, to the threads that do a run's work. */
@FunctionalInterface
public interface ThreadCarrier {
  /**
   * Called on the thread that has the state. The result sets that state, runs the task, and leaves
   * its thread as it found it.
   */
  Runnable carry(Runnable task);

  /**
   * Whom the current thread acts for, if this carries an identity. A journal keeps it, and its run
   * is resumed only as that user, so a tool never runs with the rights of whoever approved it.
   */
  default Optional<String> user() {
    return Optional.empty();
  }

  /** These tools, marked so that every agent that is built over them uses this carrier. */
  default Toolset attachTo(Toolset tools) {
    return tools.mapSpecs(spec -> Carriers.add(this, spec));
  }

  /** Carries one thread-local. */
  static <T> ThreadCarrier of(ThreadLocal<T> local) {
    return task -> {
      T carried = local.get();
      return () -> {
        T own = local.get();
        local.set(carried);
        try {
          task.run();
        } finally {
          local.set(own);
        }
      };
    };
  }
}
