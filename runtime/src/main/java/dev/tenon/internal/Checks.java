package dev.tenon.internal;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses a builder's setting that cannot work, by its name. */
public final class Checks {
  private Checks() {}

  public static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  public static Duration positive(Duration time, String setting) {
    if (time.isNegative() || time.isZero()) {
      throw new IllegalArgumentException(setting + " must be positive, not " + time);
    }
    return time;
  }

  public static int between(int least, int most, long value, String setting) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          setting + " must be from " + least + " to " + most + ", not " + value);
    }
    return (int) value;
  }

  public static int atLeast(int least, int value, String setting) {
    return (int) atLeast(least, (long) value, setting);
  }

  public static long atLeast(int least, long value, String setting) {
    if (value < least) {
      throw new IllegalArgumentException(setting + " must be at least " + least + ", not " + value);
    }
    return value;
  }

  /** A sum of money, as the decimal that it is written as. */
  public static BigDecimal amount(@Nullable Number value, String setting) {
    BigDecimal exact =
        value != null && Double.isFinite(value.doubleValue())
            ? new BigDecimal(value.toString())
            : null;
    if (exact == null || !isAmount(exact)) {
      throw new IllegalArgumentException(
          setting
              + " must be a number from 0 to below 1e15, with at most 40 decimals, not "
              + value);
    }
    return exact;
  }

  /** Whether it can be a sum of money. The bounds keep arithmetic quick. */
  public static boolean isAmount(BigDecimal number) {
    return number.signum() >= 0 && number.scale() <= 40 && number.doubleValue() < 1e15;
  }

  /** A copy of the example requests of a tool, agent or branch. */
  public static List<String> examples(Collection<String> requests, String owner) {
    for (String request : requests) {
      if (request == null || request.isBlank()) {
        throw new IllegalArgumentException("An example for " + owner + " is blank");
      }
    }
    return List.copyOf(requests);
  }

  /** A secret often comes straight from {@code System.getenv}, so a null gets a hint. */
  public static String secret(@Nullable String value, String name) {
    if (value == null) {
      throw new IllegalArgumentException(
          "The " + name + " is null. Is its environment variable set?");
    }
    return value;
  }
}
