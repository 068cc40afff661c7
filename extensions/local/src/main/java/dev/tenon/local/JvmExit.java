package dev.tenon.local;

import dev.tenon.model.Cancellation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Lets the JVM end as it would without the engine.
 *
 * <p>The binding attaches a native thread to the JVM as a user thread and never detaches it, so a
 * program would hang after {@code main}, even with the model closed. A daemon therefore waits until
 * only such threads are left, and then exits with the status that the launcher would have given.
 *
 * <p>Exiting also destroys llama.cpp's static data, so it first waits for the engine to be idle.
 */
final class JvmExit {
  /** The launcher's thread, from the end of {@code main} on. */
  private static final String LAUNCHER = "DestroyJavaVM";

  private static final int SECONDS_TO_FALL_IDLE = 30;
  private static final Set<Thread> ENGINE_THREADS = ConcurrentHashMap.newKeySet();
  private static final ReadWriteLock IN_USE = new ReentrantReadWriteLock();
  private static final AtomicBoolean WATCHING = new AtomicBoolean();
  private static final Cancellation EXITING = new Cancellation();

  private static volatile int status;

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(JvmExit::awaitIdle, "tenon-local-shutdown"));
    } catch (IllegalStateException alreadyExiting) {
      EXITING.cancel();
    }
  }

  private JvmExit() {}

  static boolean hasBegun() {
    return EXITING.isCancelled();
  }

  /** Runs native work, which the JVM's exit waits for. */
  static <T> T delayedBy(Supplier<T> work) {
    Waiting.lock(IN_USE.readLock(), EXITING);
    try {
      return work.get();
    } finally {
      IN_USE.readLock().unlock();
    }
  }

  /** Runs work that returns once an engine's thread has started, and takes note of that thread. */
  static <T> T ignoringThreadOf(Supplier<T> start) {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try {
      return start.get();
    } finally {
      Thread.getAllStackTraces()
          .forEach(
              (thread, stack) -> {
                if (!before.contains(thread) && isAttached(thread, stack)) {
                  ENGINE_THREADS.add(thread);
                }
              });
      if (!ENGINE_THREADS.isEmpty() && !WATCHING.getAndSet(true)) {
        before.stream()
            .filter(thread -> thread.getName().equals("main"))
            .forEach(JvmExit::noteFailure);
        Thread watcher = new Thread(null, JvmExit::watch, "tenon-local-exit", 0, false);
        watcher.setDaemon(true);
        watcher.start();
      }
    }
  }

  /** A thread that Java started has a frame, except for an instant at its start and its end. */
  private static boolean isAttached(Thread thread, StackTraceElement[] stack) {
    return stack.length == 0
        && !thread.isDaemon()
        && thread.getClass() == Thread.class
        && thread.getName().startsWith("Thread-");
  }

  /** The launcher's status is 1 when {@code main} throws. */
  private static void noteFailure(Thread main) {
    Thread.UncaughtExceptionHandler usual = main.getUncaughtExceptionHandler();
    if (usual != null) {
      main.setUncaughtExceptionHandler(
          (thread, thrown) -> {
            status = 1;
            usual.uncaughtException(thread, thrown);
          });
    }
  }

  private static void watch() {
    while (!hasBegun()) {
      List<Thread> alive =
          Thread.getAllStackTraces().entrySet().stream()
              .filter(
                  entry -> !ENGINE_THREADS.contains(entry.getKey()) || entry.getValue().length > 0)
              .map(Map.Entry::getKey)
              .filter(thread -> !thread.isDaemon())
              .toList();
      Optional<Thread> working =
          alive.stream().filter(thread -> !thread.getName().equals(LAUNCHER)).findFirst();
      try {
        if (working.isPresent()) {
          working.get().join();
        } else if (alive.isEmpty()) {
          Thread.sleep(20);
        } else {
          Runtime.getRuntime().exit(status);
        }
      } catch (InterruptedException ignored) {
        // Giving up would leave the JVM unable to end.
      }
    }
  }

  private static void awaitIdle() {
    EXITING.cancel();
    try {
      if (IN_USE.writeLock().tryLock(SECONDS_TO_FALL_IDLE, TimeUnit.SECONDS)) {
        IN_USE.writeLock().unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
