package dev.tenon.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;

/** A progress bar. Where it cannot be redrawn, it prints a line for each tenth. */
final class Progress implements AutoCloseable {
  private static final int WIDTH = 24;

  private final PrintStream out;
  private final boolean redraws;
  private final String label;
  private final int total;
  private final long began = System.nanoTime();
  private int done;
  private int failed;

  Progress(PrintStream out, boolean redraws, String label, int total) {
    this.out = out;
    this.redraws = redraws && total > 0;
    this.label = label;
    this.total = total;
    if (this.redraws) {
      draw();
    }
  }

  static Progress silent() {
    return new Progress(
        new PrintStream(OutputStream.nullOutputStream(), false, UTF_8), false, "", 0);
  }

  void advance(boolean succeeded) {
    done++;
    failed += succeeded ? 0 : 1;
    int marks = redraws ? 1000 : 10;
    if (total > 0 && (long) marks * done / total > (long) marks * (done - 1) / total) {
      draw();
    }
  }

  @Override
  public void close() {
    if (redraws) {
      out.println();
    }
  }

  private void draw() {
    int filled = WIDTH * done / total;
    String bar = "#".repeat(filled) + "-".repeat(WIDTH - filled);
    long seconds = (System.nanoTime() - began) / 1_000_000_000;
    String failures = failed == 0 ? "" : ", " + failed + " failed";
    String line = label + " [" + bar + "] " + done + "/" + total + ", " + seconds + " s" + failures;
    out.print(redraws ? "\r" + line : line + System.lineSeparator());
    out.flush();
  }
}
