package dev.tenon.tool.json;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** Holds values to their constraints. */
final class Rules {
  private Rules() {}

  static boolean isAboutTime(Rule rule) {
    return rule == Rule.PAST
        || rule == Rule.PAST_OR_PRESENT
        || rule == Rule.FUTURE
        || rule == Rule.FUTURE_OR_PRESENT;
  }

  static void checkTime(Rule rule, Value value, Object time) {
    int order = Times.compareToNow(time);
    boolean past = rule == Rule.PAST || rule == Rule.PAST_OR_PRESENT;
    boolean present = rule == Rule.PAST_OR_PRESENT || rule == Rule.FUTURE_OR_PRESENT;
    if (order == 0 ? !present : past != (order < 0)) {
      broken(value, "a time in the " + rule.name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }
  }

  static void check(Rule rule, Value value, String operand) {
    switch (rule) {
      case MINIMUM, EXCLUSIVE_MINIMUM, MAXIMUM, EXCLUSIVE_MAXIMUM ->
          checkBound(rule, value, operand);
      case INTEGER_DIGITS, FRACTION_DIGITS -> checkDigits(rule, value, Integer.parseInt(operand));
      case MIN_LENGTH, MAX_LENGTH ->
          checkSize(rule == Rule.MIN_LENGTH, value, length(value), operand, "character");
      case MIN_ITEMS, MAX_ITEMS ->
          checkSize(rule == Rule.MIN_ITEMS, value, items(value), operand, "item");
      case MIN_PROPERTIES, MAX_PROPERTIES ->
          checkSize(rule == Rule.MIN_PROPERTIES, value, entries(value), operand, "key");
      case MIN_BYTES, MAX_BYTES ->
          checkSize(rule == Rule.MIN_BYTES, value, bytes(value), operand, "byte");
      case PATTERN, NOT_BLANK, EMAIL -> checkText(rule, value, operand);
      case CONST -> {
        Boolean truth = value.truth();
        if (truth != null && !truth.toString().equals(operand)) {
          broken(value, operand);
        }
      }
      default -> throw new IllegalArgumentException(rule + " takes no operand");
    }
  }

  private static void checkBound(Rule rule, Value value, String bound) {
    if (value.raw instanceof Long small && Numbers.isSmallInteger(bound)) {
      checkOrder(rule, value, Long.compare(small, Long.parseLong(bound)), bound);
      return;
    }
    BigDecimal number = Numbers.peek(value.raw);
    if (number != null) {
      checkOrder(rule, value, number.compareTo(new BigDecimal(bound)), bound);
    }
  }

  private static void checkOrder(Rule rule, Value value, int order, String bound) {
    if (rule == Rule.MINIMUM && order < 0) {
      broken(value, "at least " + bound);
    } else if (rule == Rule.EXCLUSIVE_MINIMUM && order <= 0) {
      broken(value, "more than " + bound);
    } else if (rule == Rule.MAXIMUM && order > 0) {
      broken(value, "at most " + bound);
    } else if (rule == Rule.EXCLUSIVE_MAXIMUM && order >= 0) {
      broken(value, "less than " + bound);
    }
  }

  private static void checkDigits(Rule rule, Value value, int most) {
    BigDecimal number = Numbers.peek(value.raw);
    if (number == null || number.signum() == 0) {
      return;
    }
    BigDecimal bare = number.stripTrailingZeros();
    boolean before = rule == Rule.INTEGER_DIGITS;
    if ((before ? bare.precision() - bare.scale() : bare.scale()) > most) {
      broken(value, "at most " + most + " digits " + (before ? "before" : "after") + " the point");
    }
  }

  private static void checkSize(boolean least, Value value, int size, String operand, String unit) {
    long bound = Long.parseLong(operand);
    if (size >= 0 && (least ? size < bound : size > bound)) {
      String units = bound + " " + unit + (bound == 1 ? "" : "s");
      value.fault(
          "expected at " + (least ? "least " : "most ") + units + ", but got " + size + ".");
    }
  }

  private static void checkText(Rule rule, Value value, String regex) {
    String text = value.text();
    if (text == null) {
      return;
    }
    if (rule == Rule.PATTERN) {
      Patterns.check(value, text, regex, true);
    } else if (rule == Rule.NOT_BLANK && text.isBlank()) {
      broken(value, "text that is not blank");
    } else if (rule == Rule.EMAIL && !isEmail(text)) {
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
