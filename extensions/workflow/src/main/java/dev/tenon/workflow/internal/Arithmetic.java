package dev.tenon.workflow.internal;

import dev.tenon.annotations.Tool;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.BinaryOperator;

/** The {@code calculator} group. Each of its tools takes a list of numbers. */
final class Arithmetic {
  private static final int MOST_DIGITS = 10_000;

  private Arithmetic() {}

  /**
   * Adds numbers.
   *
   * @param numbers two or more numbers
   */
  @Tool(readOnly = true)
  static BigDecimal add(List<BigDecimal> numbers) {
    return fold(numbers, Integer.MAX_VALUE, BigDecimal::add);
  }

  /**
   * Subtracts the second number from the first.
   *
   * @param numbers exactly two numbers
   */
  @Tool(readOnly = true)
  static BigDecimal subtract(List<BigDecimal> numbers) {
    return fold(numbers, 2, BigDecimal::subtract);
  }

  /**
   * Multiplies numbers.
   *
   * @param numbers two or more numbers
   */
  @Tool(readOnly = true)
  static BigDecimal multiply(List<BigDecimal> numbers) {
    return fold(numbers, Integer.MAX_VALUE, BigDecimal::multiply);
  }

  /**
   * Divides the first number by the second. Decimals that never end are rounded to 34 digits.
   *
   * @param numbers exactly two numbers
   */
  @Tool(readOnly = true)
  static BigDecimal divide(List<BigDecimal> numbers) {
    return fold(numbers, 2, Arithmetic::quotient);
  }

  /**
   * Says whether the first number is greater than, less than or equal to the second.
   *
   * @param numbers exactly two numbers
   */
  @Tool(readOnly = true)
  static String compare(List<BigDecimal> numbers) {
    int sign = subtract(numbers).signum();
    String relation =
        sign > 0 ? " is greater than " : sign < 0 ? " is less than " : " is equal to ";
    return numbers.get(0).toPlainString() + relation + numbers.get(1).toPlainString();
  }

  private static BigDecimal quotient(BigDecimal dividend, BigDecimal divisor) {
    if (divisor.signum() == 0) {
      throw new IllegalArgumentException("A number cannot be divided by zero.");
    }
    try {
      return dividend.divide(divisor);
    } catch (ArithmeticException neverEnds) {
      return dividend.divide(divisor, MathContext.DECIMAL128);
    }
  }

  private static BigDecimal fold(
      List<BigDecimal> numbers, int most, BinaryOperator<BigDecimal> step) {
    if (numbers.size() < 2 || numbers.size() > most) {
      throw new IllegalArgumentException(
          "Give "
              + (most == 2 ? "exactly two" : "two or more")
              + " numbers, not "
              + numbers.size()
              + ".");
    }
    BigDecimal result = numbers.get(0);
    for (BigDecimal next : numbers.subList(1, numbers.size())) {
      result = step.apply(result, next);
      if (result.precision() > MOST_DIGITS || Math.abs(result.scale()) > MOST_DIGITS) {
        throw new IllegalArgumentException("The result would have more than 10,000 digits.");
      }
    }
    return new BigDecimal(result.stripTrailingZeros().toPlainString());
  }
}
