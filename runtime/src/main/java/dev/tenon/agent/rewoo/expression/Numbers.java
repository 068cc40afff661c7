package dev.tenon.agent.rewoo.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Decimal numbers of a bounded size. */
final class Numbers {
  static final String UNSIGNED = "\\d++(?:\\.\\d++)?+(?:[eE][-+]?\\d++)?+";
  static final int MAX_DIGITS = 200;

  private Numbers() {}

  static BigDecimal read(String text) {
    String number = text.strip();
    if (!number.matches("[-+]?" + UNSIGNED)) {
      throw new Failure("the text is not a number.");
    } else if (number.length() > 3 * MAX_DIGITS || number.matches(".*[eE][-+]?\\d{5,}")) {
      throw tooLarge();
    }
    return bounded(new BigDecimal(number));
  }

  static BigDecimal bounded(BigDecimal number) {
    if (number.scale() > MAX_DIGITS || (long) number.precision() - number.scale() > MAX_DIGITS) {
      throw tooLarge();
    }
    return number;
  }

  static JsonNode node(BigDecimal number) {
    if (bounded(number).scale() > 0) {
      return new PlainDecimal(number);
    }
    return JsonNodeFactory.instance.numberNode(number.toBigInteger());
  }

  /** Exact if the quotient has at most 34 digits, and otherwise rounded to that many. */
  static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
    return dividend.divide(nonZero(divisor), MathContext.DECIMAL128);
  }

  static BigDecimal remainder(BigDecimal dividend, BigDecimal divisor) {
    BigDecimal times = dividend.divide(nonZero(divisor), 0, RoundingMode.DOWN);
    return dividend.subtract(times.multiply(divisor));
  }

  /** As money is rounded: a half goes away from zero. */
  static BigDecimal round(BigDecimal number, BigDecimal places) {
    if (!isIndex(places, MAX_DIGITS + 1)) {
      throw new Failure("the places must be a whole number from 0 to " + MAX_DIGITS + ".");
    }
    return number.setScale(places.intValue(), RoundingMode.HALF_UP);
  }

  /** Whether it is a whole number from 0 up to, but without, the size. */
  static boolean isIndex(BigDecimal number, int size) {
    return number.signum() >= 0
        && number.compareTo(BigDecimal.valueOf(size)) < 0
        && number.compareTo(BigDecimal.valueOf(number.intValue())) == 0;
  }

  private static BigDecimal nonZero(BigDecimal divisor) {
    if (divisor.signum() == 0) {
      throw new Failure("it divides by zero.");
    }
    return divisor;
  }

  private static Failure tooLarge() {
    return new Failure(
        "a number has more than " + MAX_DIGITS + " digits before or after its point.");
  }

  /** Is written without an exponent. */
  private static final class PlainDecimal extends DecimalNode {
    private static final long serialVersionUID = 1;

    PlainDecimal(BigDecimal value) {
      super(value);
    }

    @Override
    public String asText() {
      return decimalValue().toPlainString();
    }
  }
}
