package dev.tenon.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Waits for work only while the service that it calls keeps answering someone. One piece of work
 * that was given up goes on, so that a service that is merely slow to start still gets there.
 */
public final class Patience {
  // Counted in ticks, so that a pause of this whole process is not held against the service.
  private static final int TICKS = 50;
  private static final int TICKS_WHILE_DOWN = 10;

  private final int tickMillis;
  private final Predicate<RuntimeException> isCallersOwn;
  private final AtomicInteger unanswered = new AtomicInteger();
  private final AtomicInteger answers = new AtomicInteger();
  private @Nullable Future<?> goingOn;
  private volatile boolean down;
  private volatile boolean hasWarned;

  /** It waits so long for an answer, and a fifth of that from a failure to the next answer. */
  public Patience(int millis, Predicate<RuntimeException> isCallersOwn) {
    this.tickMillis = millis / TICKS;
    this.isCallersOwn = isCallersOwn;
  }

  /** Calls the service. Unless that is down, the rest of the work may take any time. */
  public <T> T call(Supplier<T> service) {
    unanswered.incrementAndGet();
    try {
      T answer = service.get();
      answers.incrementAndGet();
      down = false;
      hasWarned = false;
      return answer;
    } finally {
      unanswered.decrementAndGet();
    }
  }

  /**
   * The result of the work, which runs on another thread. Empty if the service fell silent.
   *
   * @param carry takes this thread's state along
   * @param cancel tells the work to stop
   */
  public <T> Optional<T> await(Supplier<T> work, UnaryOperator<Runnable> carry, Runnable cancel)
      throws InterruptedException {
    AtomicReference<T> result = new AtomicReference<>();
    FutureTask<Boolean> task = new FutureTask<>(carry.apply(() -> result.set(watched(work))), true);
    Threads.workers().execute(task);
    boolean goesOn = false;
    try {
      if (endsInTime(task)) {
        return Optional.ofNullable(result.get());
      }
      down = true;
      goesOn = mayGoOn(task);
      return Optional.empty();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
    } finally {
      if (!goesOn && !task.isDone()) {
        cancel.run();
        task.cancel(true);
      }
    }
  }

  private boolean endsInTime(Future<?> task) throws InterruptedException, ExecutionException {
    for (int silent = 0; silent < (down ? TICKS_WHILE_DOWN : TICKS); ) {
      int before = answers.get();
      try {
        task.get(tickMillis, MILLISECONDS);
        return true;
      } catch (TimeoutException notYet) {
        silent = answers.get() == before && (down || unanswered.get() > 0) ? silent + 1 : 0;
      }
    }
    return false;
  }

  private synchronized boolean mayGoOn(Future<?> task) {
    boolean isOnly = goingOn == null || goingOn.isDone();
    goingOn = isOnly ? task : goingOn;
    return isOnly;
  }

  /** Logs an outage's first failure, which may come when nobody waits for it any more. */
  private <T> T watched(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      if (!isCallersOwn.test(e)) {
        down = true;
        if (!hasWarned) {
          hasWarned = true;
          System.getLogger("dev.tenon")
              .log(System.Logger.Level.WARNING, Credentials.masked(Texts.messageOf(e)));
        }
      }
      throw e;
    }
  }
}
