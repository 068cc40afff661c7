package dev.tenon.internal;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tenon's threads: virtual where the JDK has them, and never keeping the JVM alive. */
public final class Threads {
  private static final Executor WORKERS = newWorkers();
  private static final ScheduledThreadPoolExecutor TIMER = newTimer();

  private Threads() {}

  /** Starts each task at once. It has no bound, so that waiting work cannot starve other work. */
  public static Executor workers() {
    return WORKERS;
  }

  /** Runs an action after a delay, unless the result is cancelled first. */
  public static Future<?> after(Duration delay, Runnable action) {
    long nanos = TimeUnit.NANOSECONDS.convert(delay);
    return TIMER.schedule(() -> WORKERS.execute(action), nanos, TimeUnit.NANOSECONDS);
  }

  private static Executor newWorkers() {
    ThreadFactory virtual = virtualThreads();
    return virtual == null
        ? Executors.newCachedThreadPool(daemons("tenon-worker"))
        : task -> virtual.newThread(task).start();
  }

  private static @Nullable ThreadFactory virtualThreads() {
    if (Runtime.version().feature() < 21) {
      return null;
    }
    try {
      Class<?> type = Class.forName("java.lang.Thread$Builder");
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      type.getMethod("name", String.class).invoke(builder, "tenon-worker");
      type.getMethod("inheritInheritableThreadLocals", boolean.class).invoke(builder, false);
      return (ThreadFactory) type.getMethod("factory").invoke(builder);
    } catch (ReflectiveOperationException unavailable) {
      return null;
    }
  }

  private static ScheduledThreadPoolExecutor newTimer() {
    ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, daemons("tenon-timer"));
    timer.setRemoveOnCancelPolicy(true);
    return timer;
  }

  private static ThreadFactory daemons(String name) {
    return task -> {
      // A pooled thread must not inherit the thread-locals of whichever caller happened to make it.
      Thread thread = new Thread(null, task, name, 0, /* inheritThreadLocals= */ false);
      thread.setDaemon(true);
      return thread;
    };
  }
}
