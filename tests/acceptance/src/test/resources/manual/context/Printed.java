package context;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** Catches standard output while it is open. */
public final class Printed implements AutoCloseable {
  private final PrintStream original = System.out;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  public Printed() {
    System.setOut(new PrintStream(bytes, true));
  }

  public String text() {
    return bytes.toString().strip();
  }

  @Override
  public void close() {
    System.setOut(original);
  }
}
