package dev.tenon.provider.internal.http;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import okio.AsyncTimeout;

/**
 * Okio wakes its watchdog thread whenever a timeout is the next one due, which is at each read and
 * write of a lone request: a sixth of a step's time. This idle timeout stays ahead of those.
 */
final class QuietWatchdog extends AsyncTimeout {
  private static final QuietWatchdog INSTANCE = new QuietWatchdog();

  private final AtomicBoolean entered = new AtomicBoolean();

  /** Lasts a minute, so it is called before each request. */
  static void renew() {
    if (INSTANCE.entered.compareAndSet(false, true)) {
      INSTANCE.timeout(1, TimeUnit.MINUTES);
      INSTANCE.enter();
    }
  }

  @Override
  protected void timedOut() {
    exit();
    entered.set(false);
  }
}
