package dev.tenon.toolbox;

import dev.tenon.annotations.Tool;
import java.math.BigDecimal;
import java.util.Optional;

/** Arithmetic on fractions, so that nothing is rounded unless that is asked for. */
public final class ExactCalculator {
  private static final int MOST_DECIMALS = 1000;

  /** Creates the tool. */
  public ExactCalculator() {}

  /**
   * Works out arithmetic exactly. A result whose decimals never end is given as a fraction, such as
   * (1/3), unless decimals is set.
   *
   * @param expression numbers with + - * / ^ and parentheses, such as (2.5 + 4) * 3^2
   * @param decimals how many decimal places to round to; leave it out for the exact result. For a
   *     whole number, put round() around the expression instead.
   */
  @Tool(readOnly = true)
  public String calculate(String expression, Optional<Integer> decimals) {
    if (decimals.filter(places -> places < 0 || places > MOST_DECIMALS).isPresent()) {
      throw new IllegalArgumentException("decimals must be from 0 to " + MOST_DECIMALS + ".");
    }
    Fraction value = Expression.evaluate(expression);
    // A small model fills in 0 unasked, and goes on with the first number that it reads.
    if (decimals.equals(Optional.of(0)) && !value.isWhole()) {
      return value + " exactly, or " + value.rounded(0) + " if rounded";
    }
    return decimals.map(value::rounded).map(BigDecimal::toPlainString).orElseGet(value::toString);
  }
}
