package dev.tenon.local;

import dev.tenon.model.Cancellation;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;

/** Waits that end when a call is cancelled or its thread is interrupted. */
final class Waiting {
  private static final long POLL_MILLIS = 50;

  private Waiting() {}

  static boolean isStopped(Cancellation stop) {
    return stop.isCancelled() || Thread.currentThread().isInterrupted();
  }

  static void check(Cancellation stop) {
    if (isStopped(stop)) {
      throw cancelled(Usage.NONE);
    }
  }

  static ModelException cancelled(Usage spent) {
    return new ModelException(Kind.CANCELLED, "The call was cancelled.", spent, null);
  }

  static void lock(Lock lock, Cancellation stop) {
    try {
      do {
        check(stop);
      } while (!lock.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw cancelled(Usage.NONE);
    }
  }

  static void pause(Duration time, Cancellation stop) {
    for (long waited = 0; waited < time.toMillis(); waited += POLL_MILLIS) {
      briefly(stop);
    }
  }

  static void briefly(Cancellation stop) {
    try {
      Thread.sleep(POLL_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    check(stop);
  }
}
