package dev.tenon.helpers;

import static java.util.concurrent.TimeUnit.MINUTES;

import dev.tenon.internal.Threads;
import java.lang.reflect.Field;
import java.util.concurrent.Delayed;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Lets time pass for a call that is made where a test cannot put in a clock of its own. */
public final class Timers {
  private Timers() {}

  /** Fires the newest timer that is due in ten minutes, which is that of the call under way. */
  public static void passTenMinutes() throws ReflectiveOperationException {
    Field timer = Threads.class.getDeclaredField("TIMER");
    timer.setAccessible(true);
    ((ScheduledThreadPoolExecutor) timer.get(null))
        .getQueue().stream()
            .map(task -> (RunnableScheduledFuture<?>) task)
            .filter(task -> task.getDelay(MINUTES) == 9)
            .max(Delayed::compareTo)
            .orElseThrow()
            .run();
  }
}
