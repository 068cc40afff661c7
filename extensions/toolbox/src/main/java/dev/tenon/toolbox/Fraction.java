package dev.tenon.toolbox;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** A rational number in lowest terms, of bounded size. */
final class Fraction {
  static final int MOST_DIGITS = 1000;

  private static final BigInteger TOO_LARGE = BigInteger.TEN.pow(MOST_DIGITS);

  private final BigInteger top;
  private final BigInteger bottom;

  private Fraction(BigInteger top, BigInteger bottom) {
    if (bottom.signum() == 0) {
      throw new ArithmeticException("The expression divides by zero.");
    }
    BigInteger common = top.gcd(bottom).multiply(BigInteger.valueOf(bottom.signum()));
    this.top = top.divide(common);
    this.bottom = bottom.divide(common);
    if (this.top.abs().max(this.bottom).compareTo(TOO_LARGE) >= 0) {
      throw tooLarge();
    }
  }

  static Fraction of(BigDecimal value) {
    if (Math.abs((long) value.scale()) > MOST_DIGITS) {
      throw tooLarge();
    }
    return value.scale() <= 0
        ? new Fraction(value.toBigInteger(), BigInteger.ONE)
        : new Fraction(value.unscaledValue(), BigInteger.TEN.pow(value.scale()));
  }

  static ArithmeticException tooLarge() {
    return new ArithmeticException("A number would need more than " + MOST_DIGITS + " digits.");
  }

  Fraction plus(Fraction other) {
    return new Fraction(
        top.multiply(other.bottom).add(other.top.multiply(bottom)), bottom.multiply(other.bottom));
  }

  Fraction negated() {
    return new Fraction(top.negate(), bottom);
  }

  Fraction times(Fraction other) {
    return new Fraction(top.multiply(other.top), bottom.multiply(other.bottom));
  }

  Fraction inverted() {
    return new Fraction(/* top= */ bottom, /* bottom= */ top);
  }

  Fraction raisedTo(Fraction exponent) {
    if (!exponent.isWhole()) {
      throw new ArithmeticException(
          "An exponent must be a whole number, since roots are not exact.");
    }
    BigInteger times = exponent.top.abs();
    int doublings = top.abs().max(bottom).bitLength() - 1;
    // Checked before the work is done: 9^9^9 would take minutes.
    if (times
            .multiply(BigInteger.valueOf(doublings))
            .compareTo(BigInteger.valueOf(TOO_LARGE.bitLength()))
        > 0) {
      throw tooLarge();
    }
    // For 0, 1 and -1 any exponent will do, and only whether it is odd matters.
    int power =
        doublings == 0 && times.signum() > 0 ? (times.testBit(0) ? 1 : 2) : times.intValueExact();
    Fraction raised = new Fraction(top.pow(power), bottom.pow(power));
    return exponent.top.signum() < 0 ? raised.inverted() : raised;
  }

  boolean isWhole() {
    return bottom.equals(BigInteger.ONE);
  }

  BigDecimal rounded(int places) {
    return new BigDecimal(top).divide(new BigDecimal(bottom), places, RoundingMode.HALF_UP);
  }

  /** A decimal if it ends. Otherwise a fraction, in parentheses so that it can be used again. */
  @Override
  public String toString() {
    try {
      return new BigDecimal(top).divide(new BigDecimal(bottom)).toPlainString();
    } catch (ArithmeticException endless) {
      return "(" + top + "/" + bottom + ")";
    }
  }
}
