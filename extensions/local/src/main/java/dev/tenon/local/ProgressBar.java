package dev.tenon.local;

import java.io.PrintStream;
import java.util.Locale;

/** A bar that only ever grows to the right, so that it reads as well in a log as on a terminal. */
final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 50;
  private static final int MARKS_BETWEEN_FIGURES = 10;

  private final PrintStream out;
  private final long total;
  private long done;
  private int drawn;

  ProgressBar(PrintStream out, long total) {
    this.out = out;
    this.total = Math.max(1, total);
    out.print("  " + size(total) + " [");
    out.flush();
  }

  static String size(long bytes) {
    return bytes < 1e9
        ? (bytes + 999_999) / 1_000_000 + " MB"
        : String.format(Locale.ROOT, "%.1f GB", bytes / 1e9);
  }

  long done() {
    return done;
  }

  void show(long bytes) {
    done = bytes;
    while (drawn < Math.min(WIDTH, bytes * WIDTH / total)) {
      drawn++;
      out.print(drawn % MARKS_BETWEEN_FIGURES == 0 ? drawn * 100 / WIDTH + "%" : "=");
      out.flush();
    }
  }

  @Override
  public void close() {
    out.println(drawn == WIDTH ? "]" : " stopped");
  }
}
