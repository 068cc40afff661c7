package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.agent.Task;
import dev.tenon.internal.Texts;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** Shows a person the model's text as it comes. Steps wait meanwhile, so that none cuts into it. */
final class LiveAnswer {
  private final PrintStream out;
  private final PrintStream err;
  private final StringBuilder shown = new StringBuilder();
  private final ByteArrayOutputStream waitingSteps = new ByteArrayOutputStream();
  private volatile boolean isOn;

  LiveAnswer(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  /** For a command that has one run at a time, and whose output is a screen. */
  void turnOn() {
    isOn = true;
  }

  Task addTo(Task task) {
    return isOn ? task.withAnswerStream(this::show, remark -> endLine()) : task;
  }

  /** Standard error, for steps. */
  PrintStream steps() {
    OutputStream polite =
        new OutputStream() {
          @Override
          public void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int from, int length) {
            step(bytes, from, length);
          }
        };
    return new PrintStream(polite, true, UTF_8);
  }

  /** Ends the text that is being shown, and gives it. */
  synchronized String endLine() {
    String text = shown.toString();
    if (!text.isEmpty()) {
      out.println();
      shown.setLength(0);
      err.writeBytes(waitingSteps.toByteArray());
      waitingSteps.reset();
    }
    return text;
  }

  private synchronized void show(String piece) {
    shown.append(piece);
    out.print(Texts.visible(piece));
    out.flush();
  }

  private synchronized void step(byte[] bytes, int from, int length) {
    if (shown.isEmpty()) {
      err.write(bytes, from, length);
    } else {
      waitingSteps.write(bytes, from, length);
    }
  }
}
