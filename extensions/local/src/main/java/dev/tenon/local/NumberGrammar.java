package dev.tenon.local;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Grammars for numbers. Digits are bounded, since a small model may never stop writing them. */
final class NumberGrammar {
  private static final BigInteger LARGEST = BigInteger.TEN.pow(30).subtract(BigInteger.ONE);
  private static final String FRACTION = "(\".\" [0-9]{1,20})?";
  private static final String EXPONENT = "([eE] [-+]? [0-9]{1,2})?";

  private NumberGrammar() {}

  /** Exactly the integers within the schema's bounds. */
  static String integer(JsonNode schema) {
    BigInteger least =
        bound(schema, "minimum", RoundingMode.CEILING)
            .orElse(LARGEST.negate())
            .max(
                bound(schema, "exclusiveMinimum", RoundingMode.FLOOR)
                    .map(below -> below.add(BigInteger.ONE))
                    .orElse(LARGEST.negate()));
    BigInteger most =
        bound(schema, "maximum", RoundingMode.FLOOR)
            .orElse(LARGEST)
            .min(
                bound(schema, "exclusiveMaximum", RoundingMode.CEILING)
                    .map(above -> above.subtract(BigInteger.ONE))
                    .orElse(LARGEST));
    List<String> choices = new ArrayList<>();
    between(least.max(BigInteger.ZERO), most, "", choices);
    between(most.negate().max(BigInteger.ONE), least.negate(), "\"-\" ", choices);
    return Gbnf.anyOf(choices);
  }

  /** Of a fraction's bounds, only the sign is enforced. */
  static String number(JsonNode schema) {
    boolean neverNegative =
        schema.path("minimum").asDouble(-1) >= 0
            || schema.path("exclusiveMinimum").asDouble(-1) >= 0;
    return (neverNegative ? "" : "\"-\"? ")
        + "(\"0\" | [1-9] [0-9]{0,29}) "
        + FRACTION
        + " "
        + EXPONENT;
  }

  private static Optional<BigInteger> bound(JsonNode schema, String key, RoundingMode rounding) {
    if (!schema.path(key).isNumber()) {
      return Optional.empty();
    }
    BigDecimal limit = new BigDecimal(LARGEST);
    BigDecimal value = schema.path(key).decimalValue().min(limit).max(limit.negate());
    if (Math.abs((long) value.scale()) > 1000) {
      throw new Gbnf.Inexpressible("a bound has too many digits");
    }
    return Optional.of(value.setScale(0, rounding).toBigInteger());
  }

  /** Adds the numbers from one to another, neither negative, as runs that share a prefix. */
  private static void between(BigInteger from, BigInteger to, String sign, List<String> choices) {
    BigInteger next = from;
    while (next.compareTo(to) <= 0) {
      String digits = next.toString();
      int free = 0;
      while (free < digits.length() - 1
          && digits.charAt(digits.length() - 1 - free) == '0'
          && fits(next, BigInteger.TEN.pow(free + 1), to)) {
        free++;
      }
      BigInteger step = BigInteger.TEN.pow(free);
      int place = digits.length() - 1 - free;
      char last = digits.charAt(place);
      next = next.add(step);
      while (last < '9' && fits(next, step, to)) {
        last++;
        next = next.add(step);
      }
      choices.add(
          "%s\"%s\" [%s-%s] %s"
              .formatted(
                  sign,
                  digits.substring(0, place),
                  digits.charAt(place),
                  last,
                  Gbnf.repeat("[0-9]", free, free)));
    }
  }

  private static boolean fits(BigInteger start, BigInteger count, BigInteger last) {
    return start.add(count).subtract(BigInteger.ONE).compareTo(last) <= 0;
  }
}
