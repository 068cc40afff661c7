package dev.tenon.tool.spi;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** A constraint on a value. Most are the JSON Schema keyword of the same name. */
public enum Rule {
  /** A number is at least the operand. */
  MINIMUM,
  /** A number is above the operand. */
  EXCLUSIVE_MINIMUM,
  /** A number is at most the operand. */
  MAXIMUM,
  /** A number is below the operand. */
  EXCLUSIVE_MAXIMUM,
  /** A number has at most this many digits before its point. */
  INTEGER_DIGITS,
  /** A number has at most this many digits after its point. */
  FRACTION_DIGITS,
  /** A string has at least this many code points. */
  MIN_LENGTH,
  /** A string has at most this many code points. */
  MAX_LENGTH,
  /** An array has at least this many items. */
  MIN_ITEMS,
  /** An array has at most this many items. */
  MAX_ITEMS,
  /** An object has at least this many entries. */
  MIN_PROPERTIES,
  /** An object has at most this many entries. */
  MAX_PROPERTIES,
  /** A base64 string holds at least this many bytes. */
  MIN_BYTES,
  /** A base64 string holds at most this many bytes. */
  MAX_BYTES,
  /** The whole of a string matches a regular expression. */
  PATTERN,
  /** A string holds more than white space. */
  NOT_BLANK,
  /** A string is an email address. */
  EMAIL,
  /** A boolean is the operand. */
  CONST,
  /** A time is before now. */
  PAST,
  /** A time is not after now. */
  PAST_OR_PRESENT,
  /** A time is after now. */
  FUTURE,
  /** A time is not before now. */
  FUTURE_OR_PRESENT;

  boolean isAboutTime() {
    return this == PAST || this == PAST_OR_PRESENT || this == FUTURE || this == FUTURE_OR_PRESENT;
  }

  void checkTime(Value value, Object time) {
    int order = Times.compareToNow(time);
    boolean past = this == PAST || this == PAST_OR_PRESENT;
    boolean present = this == PAST_OR_PRESENT || this == FUTURE_OR_PRESENT;
    if (order == 0 ? !present : past != (order < 0)) {
      broken(value, "a time in the " + name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }
  }

  void check(Value value, String operand) {
    switch (this) {
      case MINIMUM, EXCLUSIVE_MINIMUM, MAXIMUM, EXCLUSIVE_MAXIMUM -> checkBound(value, operand);
      case INTEGER_DIGITS, FRACTION_DIGITS -> checkDigits(value, Integer.parseInt(operand));
      case MIN_LENGTH, MAX_LENGTH -> checkSize(value, length(value), operand, "character");
      case MIN_ITEMS, MAX_ITEMS -> checkSize(value, items(value), operand, "item");
      case MIN_PROPERTIES, MAX_PROPERTIES -> checkSize(value, entries(value), operand, "key");
      case MIN_BYTES, MAX_BYTES -> checkSize(value, bytes(value), operand, "byte");
      case PATTERN, NOT_BLANK, EMAIL -> checkText(value, operand);
      case CONST -> {
        Boolean truth = value.truth();
        if (truth != null && !truth.toString().equals(operand)) {
          broken(value, operand);
        }
      }
      default -> throw new IllegalArgumentException(this + " takes no operand");
    }
  }

  private void checkBound(Value value, String bound) {
    BigDecimal number = Numbers.peek(value.raw);
    if (number == null) {
      return;
    }
    int order = number.compareTo(new BigDecimal(bound));
    if (this == MINIMUM && order < 0) {
      broken(value, "at least " + bound);
    } else if (this == EXCLUSIVE_MINIMUM && order <= 0) {
      broken(value, "more than " + bound);
    } else if (this == MAXIMUM && order > 0) {
      broken(value, "at most " + bound);
    } else if (this == EXCLUSIVE_MAXIMUM && order >= 0) {
      broken(value, "less than " + bound);
    }
  }

  private void checkDigits(Value value, int most) {
    BigDecimal number = Numbers.peek(value.raw);
    if (number == null || number.signum() == 0) {
      return;
    }
    BigDecimal bare = number.stripTrailingZeros();
    boolean before = this == INTEGER_DIGITS;
    if ((before ? bare.precision() - bare.scale() : bare.scale()) > most) {
      broken(value, "at most " + most + " digits " + (before ? "before" : "after") + " the point");
    }
  }

  private void checkSize(Value value, int size, String operand, String unit) {
    long bound = Long.parseLong(operand);
    boolean least = name().startsWith("MIN");
    if (size >= 0 && (least ? size < bound : size > bound)) {
      String units = bound + " " + unit + (bound == 1 ? "" : "s");
      value.fault(
          "expected at " + (least ? "least " : "most ") + units + ", but got " + size + ".");
    }
  }

  private void checkText(Value value, String regex) {
    String text = value.text();
    if (text == null) {
      return;
    }
    if (this == PATTERN) {
      Patterns.check(value, text, regex, true);
    } else if (this == NOT_BLANK && text.isBlank()) {
      broken(value, "text that is not blank");
    } else if (this == EMAIL && !isEmail(text)) {
      broken(value, "an email address");
    }
  }

  /** As in Jakarta Validation's reference implementation, the empty string passes. */
  private static boolean isEmail(String text) {
    int at = text.lastIndexOf('@');
    if (at < 0) {
      return text.isEmpty();
    }
    String local = text.substring(0, at);
    String domain = text.substring(at + 1);
    boolean quoted = local.length() > 1 && local.startsWith("\"") && local.endsWith("\"");
    boolean literal = domain.startsWith("[") && domain.endsWith("]");
    return text.chars().noneMatch(Character::isISOControl)
        && (quoted || isDotted(local, "!#$%&'*+-/=?^_`{|}~"))
        && (literal || isDotted(domain, "-_"));
  }

  private static boolean isDotted(String text, String signs) {
    return !("." + text + ".").contains("..")
        && text.codePoints()
            .allMatch(c -> c == '.' || Character.isLetterOrDigit(c) || signs.indexOf(c) >= 0);
  }

  // Each of these gives -1 for a value of another type.

  private static int length(Value value) {
    String text = value.text();
    return text == null ? -1 : text.codePointCount(0, text.length());
  }

  private static int items(Value value) {
    return value.structure() instanceof List<?> items ? items.size() : -1;
  }

  private static int entries(Value value) {
    return value.structure() instanceof Members members ? members.size() : -1;
  }

  private static int bytes(Value value) {
    String text = value.text();
    try {
      return text == null ? -1 : Forms.decode(text).length;
    } catch (IllegalArgumentException notBase64) {
      return -1;
    }
  }

  private static void broken(Value value, String expected) {
    value.fault("expected " + expected + ", but " + value.arrival() + ".");
  }
}
