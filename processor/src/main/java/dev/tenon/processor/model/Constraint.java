package dev.tenon.processor.model;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A rule that an input must keep.
 *
 * @param operand a number, a boolean or a regular expression, or empty if the rule takes none
 */
public record Constraint(Rule rule, String operand) {
  /** The constants of the runtime's {@code Rule}, by the same names. */
  public enum Rule {
    MINIMUM,
    EXCLUSIVE_MINIMUM,
    MAXIMUM,
    EXCLUSIVE_MAXIMUM,
    INTEGER_DIGITS,
    FRACTION_DIGITS,
    MIN_LENGTH,
    MAX_LENGTH,
    MIN_ITEMS,
    MAX_ITEMS,
    MIN_PROPERTIES,
    MAX_PROPERTIES,
    MIN_BYTES,
    MAX_BYTES,
    PATTERN,
    NOT_BLANK,
    EMAIL,
    CONST,
    PAST,
    PAST_OR_PRESENT,
    FUTURE,
    FUTURE_OR_PRESENT;

    /** Whether the operand is the least that a number or a size may be. */
    public boolean isLowerBound() {
      return name().contains("MIN");
    }

    /** Whether the operand is the most that a number or a size may be. */
    public boolean isUpperBound() {
      return name().contains("MAX");
    }

    /** Whether the operand itself is out of bounds. */
    public boolean isExclusive() {
      return name().startsWith("EXCLUSIVE");
    }

    /** The name in the style of JSON Schema's keywords. */
    public String keyword() {
      return Pattern.compile("_(.)")
          .matcher(name().toLowerCase(Locale.ROOT))
          .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
    }
  }

  /** The operand of a bound. */
  public BigDecimal number() {
    return new BigDecimal(operand);
  }

  /** Whether a number or a size is on the right side of this, if this is a bound. */
  public boolean allows(BigDecimal measure) {
    if (!rule.isLowerBound() && !rule.isUpperBound()) {
      return true;
    }
    int order = measure.compareTo(number());
    return order == 0 ? !rule.isExclusive() : rule.isLowerBound() == (order > 0);
  }

  /** This in the words of a diagnostic. */
  public String describe() {
    return (rule.keyword() + " " + operand).strip();
  }
}
