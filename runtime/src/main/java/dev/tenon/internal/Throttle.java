package dev.tenon.internal;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Thins out one call's reports: the first 20 pass at once, then the latest twice a second, and the
 * last when it is closed. Reports after those 20 wait for no lock.
 */
public final class Throttle<T> implements Consumer<T>, AutoCloseable {
  private static final Duration GAP = Duration.ofMillis(500);

  private final AtomicInteger free = new AtomicInteger(20);
  private final AtomicReference<@Nullable T> latest = new AtomicReference<>();
  private final Object lock;
  private final Consumer<T> out;
  private volatile boolean closed;

  /** The consumer is called under the lock, and never after {@link #close}. */
  public Throttle(Object lock, Consumer<T> out) {
    this.lock = lock;
    this.out = out;
  }

  @Override
  public void accept(T report) {
    if (free.get() > 0 && free.getAndDecrement() > 0) {
      synchronized (lock) {
        pass(report);
      }
    } else if (!closed && latest.getAndSet(report) == null) {
      var unused = Threads.after(GAP, this::flush);
    }
  }

  @Override
  public void close() {
    synchronized (lock) {
      flush();
      closed = true;
    }
  }

  private void flush() {
    synchronized (lock) {
      pass(latest.getAndSet(null));
    }
  }

  private void pass(@Nullable T report) {
    if (report != null && !closed) {
      out.accept(report);
    }
  }
}
