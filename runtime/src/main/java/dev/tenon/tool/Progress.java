package dev.tenon.tool;

import dev.tenon.internal.Texts;
import java.math.BigDecimal;
import java.util.OptionalDouble;

/**
 * How far a call has come, as its tool reports through {@link ToolContext#progress}. No report is
 * refused, since it must not break the work that it is about.
 *
 * @param done empty if none was given, or one that is negative or not finite
 * @param total empty if none was given, or one that is not positive and finite, or without done
 * @param message one line, cut at 500 characters, with control characters spelt out
 */
public record Progress(OptionalDouble done, OptionalDouble total, String message) {
  private static final int LONGEST = 500;

  /** Leaves out what cannot be shown. */
  public Progress {
    done = done.isPresent() && isAmount(done.getAsDouble()) ? done : OptionalDouble.empty();
    double whole = total.orElse(0);
    total = done.isPresent() && whole > 0 && isAmount(whole) ? total : OptionalDouble.empty();
    // A tool may pass on an exception's message, which can be null.
    String head = Texts.head(message == null ? "" : message, LONGEST + 1);
    message = Texts.shorten(Texts.visible(head), LONGEST).replace('\n', ' ').replace('\t', ' ');
  }

  /** A report with amounts. Give a total of 0 where it is not known. */
  public static Progress of(double done, double total, String message) {
    return new Progress(OptionalDouble.of(done), OptionalDouble.of(total), message);
  }

  /** For a person: {@code 3/10 Reading invoices}. */
  @Override
  public String toString() {
    return (spelt("", done) + spelt("/", total) + " " + message).strip();
  }

  private static boolean isAmount(double value) {
    return value >= 0 && Double.isFinite(value);
  }

  private static String spelt(String before, OptionalDouble amount) {
    return amount.isEmpty()
        ? ""
        : before + BigDecimal.valueOf(amount.getAsDouble()).stripTrailingZeros().toPlainString();
  }
}
