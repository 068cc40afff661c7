package dev.tenon.tool.json;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads numbers exactly, or not at all. */
final class Numbers {
  static final int MOST_DIGITS = 1000;

  /** An integer of this many characters fits a {@code long}. */
  static final int LONGEST_SMALL = 18;

  private Numbers() {}

  static long integer(Place value, long least, long most) {
    if (value.raw instanceof Long small && small >= least && small <= most) {
      return small;
    }
    BigInteger whole = bigInteger(value);
    if (whole == null) {
      return 0;
    }
    if (whole.bitLength() < Long.SIZE && whole.longValue() >= least && whole.longValue() <= most) {
      return whole.longValue();
    }
    value.mismatch("an integer from " + least + " to " + most);
    return 0;
  }

  static @Nullable BigInteger bigInteger(Place value) {
    BigDecimal number = read(value, "an integer");
    if (number != null && !isWhole(number)) {
      value.mismatch("an integer");
      return null;
    }
    return number == null ? null : number.toBigInteger();
  }

  static @Nullable BigDecimal bigDecimal(Place value) {
    return read(value, "a number");
  }

  /** The nearest float or double, unless rounding takes it out of range or onto a bound. */
  static double floating(Place value, boolean single, List<String> exclusiveBounds) {
    if (value.raw instanceof Long small && exclusiveBounds.isEmpty()) {
      return single ? small.floatValue() : small.doubleValue();
    }
    BigDecimal exact = bigDecimal(value);
    if (exact == null) {
      return 0;
    }
    double nearest = round(value.raw.toString(), single);
    if (Double.isInfinite(nearest) || (nearest == 0 && exact.signum() != 0)) {
      value.mismatch("a number within the range of a " + (single ? "float" : "double"));
    }
    for (String bound : exclusiveBounds) {
      if (value.hasNoGap() && nearest == round(bound, single)) {
        value.mismatch("a number that does not round to " + bound);
      }
    }
    return nearest;
  }

  private static double round(String number, boolean single) {
    return single ? Float.parseFloat(number) : Double.parseDouble(number);
  }

  static boolean isWhole(BigDecimal number) {
    return number.scale() <= 0 || number.stripTrailingZeros().scale() <= 0;
  }

  /** The number that is written here, bare or as a string, if it is within the limit. */
  static @Nullable BigDecimal peek(Object raw) {
    if (raw instanceof Long small) {
      return BigDecimal.valueOf(small);
    }
    if (!isNumeric(raw) || hasTooManyDigits(raw.toString())) {
      return null;
    }
    try {
      BigDecimal number = new BigDecimal(raw.toString());
      long scale = number.scale();
      long digits = Math.max(number.precision() - scale, 0) + Math.max(scale, 0);
      return digits <= MOST_DIGITS ? number : null;
    } catch (NumberFormatException hugeExponent) {
      return null;
    }
  }

  static boolean hasTooManyDigits(String number) {
    if (number.length() <= MOST_DIGITS) {
      return false;
    }
    return number.length() > 2 * MOST_DIGITS
        || number.chars().takeWhile(c -> c != 'e' && c != 'E').filter(Character::isDigit).count()
            > MOST_DIGITS;
  }

  static boolean isSmallInteger(String number) {
    return number.length() <= LONGEST_SMALL
        && afterDigits(number, number.startsWith("-") ? 1 : 0) == number.length();
  }

  static boolean isNumeric(Object raw) {
    return raw instanceof Long
        || raw instanceof Numeral
        || (raw instanceof String text && isJsonNumber(text));
  }

  private static @Nullable BigDecimal read(Place value, String expected) {
    BigDecimal number = peek(value.raw);
    if (number == null) {
      value.mismatch(isNumeric(value.raw) ? expected + " of at most 1000 digits" : expected);
    }
    return number;
  }

  private static boolean isJsonNumber(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int at = afterDigits(text, start);
    if (at < 0 || (text.charAt(start) == '0' && at > start + 1)) {
      return false;
    }
    if (text.startsWith(".", at)) {
      at = afterDigits(text, at + 1);
    }
    if (text.startsWith("e", at) || text.startsWith("E", at)) {
      boolean signed = text.startsWith("+", at + 1) || text.startsWith("-", at + 1);
      at = afterDigits(text, at + (signed ? 2 : 1));
    }
    return at == text.length();
  }

  /** Where the digits end, or -1 if there are none. */
  private static int afterDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at == from ? -1 : at;
  }
}
