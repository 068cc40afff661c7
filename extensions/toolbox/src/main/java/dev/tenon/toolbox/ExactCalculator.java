package dev.tenon.toolbox;

import dev.tenon.annotations.Tool;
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
   * @param decimals how many decimal places to round to; leave it out for the exact result
   */
  @Tool(readOnly = true)
  public String calculate(String expression, Optional<Integer> decimals) {
    if (decimals.filter(places -> places < 0 || places > MOST_DECIMALS).isPresent()) {
      throw new IllegalArgumentException("decimals must be from 0 to " + MOST_DECIMALS + ".");
    }
    Fraction value = Expression.evaluate(expression);
    return decimals.map(value::rounded).orElseGet(value::toString);
  }
}
