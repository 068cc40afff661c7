package dev.tenon.internal;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tenon's threads: virtual where the JDK has them, and never keeping the JVM alive. */
public final class Threads {
  private static final Executor POOL = newWorkers();
  private static final ThreadLocal<@Nullable Object> PRINCIPAL = new ThreadLocal<>();
  private static final ScheduledThreadPoolExecutor TIMER = newTimer();
  private static final long LONGEST_IDLE_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static @Nullable ScheduledFuture<?> idle;

  private Threads() {}

  /**
   * Starts each task at once, with the context class loader of the thread that gives it. It has no
   * bound, so that waiting work cannot starve other work.
   */
  public static Executor workers() {
    return Threads::start;
  }

  /** Whom the current thread works for, or the thread that started its task on a worker did. */
  public static @Nullable Object principal() {
    return PRINCIPAL.get();
  }

  /** Does the work with this {@link #principal}. */
  public static <T> T onBehalfOf(Object principal, Callable<T> work) throws Exception {
    Object before = PRINCIPAL.get();
    PRINCIPAL.set(principal);
    try {
      return work.call();
    } finally {
      PRINCIPAL.set(before);
    }
  }

  /** Runs an action after a delay, unless the result is cancelled first. */
  public static Future<?> after(Duration delay, Runnable action) {
    long nanos = TimeUnit.NANOSECONDS.convert(delay);
    wakeTimerWithin(nanos);
    return TIMER.schedule(() -> POOL.execute(action), nanos, TimeUnit.NANOSECONDS);
  }

  /**
   * An action that comes first in the timer's queue wakes its thread, and most are cancelled within
   * microseconds. So an idle one is kept ahead of them.
   */
  private static synchronized void wakeTimerWithin(long nanos) {
    if (idle == null || idle.isDone() || idle.getDelay(TimeUnit.NANOSECONDS) > nanos) {
      idle = TIMER.schedule(() -> {}, Math.min(nanos, LONGEST_IDLE_NANOS), TimeUnit.NANOSECONDS);
    }
  }

  private static void start(Runnable task) {
    Object principal = PRINCIPAL.get();
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    POOL.execute(
        () -> {
          Thread worker = Thread.currentThread();
          ClassLoader own = worker.getContextClassLoader();
          worker.setContextClassLoader(loader);
          PRINCIPAL.set(principal);
          try {
            task.run();
          } finally {
            PRINCIPAL.remove();
            worker.setContextClassLoader(own);
          }
        });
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
