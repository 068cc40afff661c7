package dev.tenon.internal;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that is slow to make. The first caller makes it, and the others wait. They share its
 * failure, so that an outage is not met by each in turn. Whoever comes later tries again.
 */
public final class Once<T> {
  // Not the exception alone, since the same one may be thrown twice.
  private record Failure(int number, RuntimeException thrown) {}

  private final Lock lock = new ReentrantLock();
  private final Predicate<RuntimeException> isCallersOwn;
  private volatile @Nullable T value;
  private volatile @Nullable Failure last;

  /** After a failure that is its caller's own, such as a cancellation, the next takes over. */
  public Once(Predicate<RuntimeException> isCallersOwn) {
    this.isCallersOwn = isCallersOwn;
  }

  /** The value, which is made anew unless it fits. */
  public T get(Predicate<T> fits, Supplier<T> make) throws InterruptedException {
    T known = value;
    if (known != null && fits.test(known)) {
      return known;
    }
    Failure before = last;
    lock.lockInterruptibly();
    try {
      known = value;
      if (known != null && fits.test(known)) {
        return known;
      }
      Failure now = last;
      if (now != null && !now.equals(before)) {
        throw now.thrown();
      }
      return attempt(make, now == null ? 1 : now.number() + 1);
    } finally {
      lock.unlock();
    }
  }

  private T attempt(Supplier<T> make, int number) {
    try {
      T made = make.get();
      value = made;
      return made;
    } catch (RuntimeException e) {
      if (!isCallersOwn.test(e)) {
        last = new Failure(number, e);
      }
      throw e;
    }
  }
}
