package dev.tenon.toolbox;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Evaluates arithmetic by recursive descent. What could be read in two ways is refused. */
final class Expression {
  private static final int LONGEST = 10_000;
  private static final int DEEPEST = 100;
  private static final Fraction HUNDREDTH = Fraction.of(new BigDecimal("0.01"));
  private static final Pattern NUMBER = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
  private static final Pattern PERCENTAGE =
      Pattern.compile("[\\h\\v(+-]*+[\\d.eE+-]++%[\\h\\v)]*+");

  private final String text;
  private int at;
  private int depth;

  private Expression(String text) {
    this.text = text.replace('×', '*').replace('÷', '/').replace('−', '-');
  }

  static Fraction evaluate(String text) {
    if (text.length() > LONGEST) {
      throw new IllegalArgumentException("The expression is over " + LONGEST + " characters long.");
    }
    Expression expression = new Expression(text);
    Fraction value = expression.sum();
    if (expression.at < text.length()) {
      throw expression.expected("an operator (+ - * / ^)");
    }
    return value;
  }

  private Fraction sum() {
    int start = at;
    Fraction value = product();
    boolean isShare = isPercentage(start) || text.substring(start, at).strip().equals("1");
    while (true) {
      if (take("+")) {
        value = value.plus(term(isShare));
      } else if (take("-")) {
        value = value.plus(term(isShare).negated());
      } else {
        return value;
      }
    }
  }

  /** Only a share, as in 1 + 20% and 3% + 5%, can have a percentage added in just one way. */
  private Fraction term(boolean followsShare) {
    int start = at;
    Fraction value = product();
    if (!followsShare && isPercentage(start)) {
      throw new IllegalArgumentException(
          "a + 20% could mean a + 0.2 or a * (1 + 20%). Write it in one of those ways.");
    }
    return value;
  }

  private boolean isPercentage(int start) {
    return PERCENTAGE.matcher(text).region(start, at).matches();
  }

  private Fraction product() {
    Fraction value = power();
    while (true) {
      if (take("*")) {
        value = value.times(power());
      } else if (take("/")) {
        value = value.times(power().inverted());
      } else {
        return value;
      }
    }
  }

  private Fraction power() {
    if (++depth > DEEPEST) {
      throw new IllegalArgumentException("The expression is nested over " + DEEPEST + " deep.");
    }
    boolean negative = !take("+") && take("-");
    Fraction value = operand();
    if (take("^") || take("**")) {
      // A plan puts an earlier result into the text, so the sign may well be the number's own.
      if (negative) {
        throw new IllegalArgumentException("-a^b could mean (-a)^b or -(a^b). Write one of those.");
      }
      value = value.raisedTo(power());
    }
    depth--;
    return negative ? value.negated() : value;
  }

  private Fraction operand() {
    if (take("round(")) {
      return Fraction.of(group().rounded(0));
    } else if (take("(")) {
      return group();
    }
    Matcher number = NUMBER.matcher(text).region(at, text.length());
    if (!number.lookingAt()) {
      throw expected("a number or an opening parenthesis");
    }
    at = number.end();
    try {
      Fraction value = Fraction.of(new BigDecimal(number.group()));
      // With a space before it, the sign may ask for a remainder.
      return text.startsWith("%", at) && take("%") ? value.times(HUNDREDTH) : value;
    } catch (NumberFormatException hugeExponent) {
      throw Fraction.tooLarge();
    }
  }

  private Fraction group() {
    Fraction value = sum();
    if (!take(")")) {
      throw expected("an operator or a closing parenthesis");
    }
    return value;
  }

  private boolean take(String symbol) {
    while (at < text.length()
        && (Character.isWhitespace(text.charAt(at)) || Character.isSpaceChar(text.charAt(at)))) {
      at++;
    }
    boolean found = text.startsWith(symbol, at);
    at += found ? symbol.length() : 0;
    return found;
  }

  private IllegalArgumentException expected(String what) {
    String found =
        at < text.length() ? Json.quote(Texts.shorten(text.substring(at), 20)) : "the end";
    return new IllegalArgumentException(
        "Expected " + what + " at character " + (at + 1) + ", but found " + found + ".");
  }
}
