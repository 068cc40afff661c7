package dev.tenon.agent;

import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import java.time.Duration;

/** Takes a journal for writing. */
final class Journals {
  private static final Duration PATIENCE = Duration.ofSeconds(1);
  private static final long PAUSE_MILLIS = 20;

  private Journals() {}

  /**
   * Waits a moment for a journal that is in use. A decision holds it only briefly, and one that
   * comes too late must not keep the one that counted from being acted on.
   */
  static Journal.Writer openSoon(Journal journal) {
    long start = System.nanoTime();
    while (true) {
      try {
        return journal.open();
      } catch (JournalException e) {
        if (e.kind() != JournalException.Kind.IN_USE
            || System.nanoTime() - start > PATIENCE.toNanos()
            || !pause()) {
          throw e;
        }
      }
    }
  }

  private static boolean pause() {
    try {
      Thread.sleep(PAUSE_MILLIS);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
