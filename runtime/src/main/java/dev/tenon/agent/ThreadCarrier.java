package dev.tenon.agent;

/** Takes thread-local state, such as a security context, to the threads that do a run's work. */
@FunctionalInterface
public interface ThreadCarrier {
  /**
   * Called on the thread that has the state. The result sets that state, runs the task, and leaves
   * its thread as it found it.
   */
  Runnable carry(Runnable task);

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
