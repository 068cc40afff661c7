package dev.tenon.samples.calculator;

import dev.tenon.annotations.Tool;
import java.math.BigDecimal;
import java.math.MathContext;

/** Decimal arithmetic, to 34 digits. Each comment is what the model reads. */
public final class Calculator {
  private static final MathContext DIGITS = MathContext.DECIMAL128;

  /** Adds two numbers. */
  @Tool(readOnly = true)
  public BigDecimal add(BigDecimal a, BigDecimal b) {
    return plain(a.add(b, DIGITS));
  }

  /** Subtracts b from a. */
  @Tool(readOnly = true)
  public BigDecimal subtract(BigDecimal a, BigDecimal b) {
    return plain(a.subtract(b, DIGITS));
  }

  /** Multiplies two numbers. */
  @Tool(readOnly = true)
  public BigDecimal multiply(BigDecimal a, BigDecimal b) {
    return plain(a.multiply(b, DIGITS));
  }

  /** Divides a by b. */
  @Tool(readOnly = true)
  public BigDecimal divide(BigDecimal a, BigDecimal b) {
    if (b.signum() == 0) {
      // The model is told a message only if the tool itself throws it.
      throw new ArithmeticException("Nothing can be divided by zero");
    }
    return plain(a.divide(b, DIGITS));
  }

  /** Raises a number to a power. */
  @Tool(readOnly = true)
  public BigDecimal power(BigDecimal base, BigDecimal exponent) {
    double estimate = Math.pow(base.doubleValue(), exponent.doubleValue());
    if (!Double.isFinite(estimate)) {
      throw new ArithmeticException("The result is too large, or is not a real number");
    }
    boolean whole =
        exponent.stripTrailingZeros().scale() <= 0 && Math.abs(exponent.doubleValue()) <= 1000;
    return plain(whole ? base.pow(exponent.intValue(), DIGITS) : BigDecimal.valueOf(estimate));
  }

  /** 70 rather than 70.0 or 7E+1. */
  private static BigDecimal plain(BigDecimal number) {
    BigDecimal bare = number.stripTrailingZeros();
    return bare.scale() < 0 && bare.scale() > -DIGITS.getPrecision() ? bare.setScale(0) : bare;
  }
}
