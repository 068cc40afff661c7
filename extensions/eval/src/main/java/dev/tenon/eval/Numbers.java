package dev.tenon.eval;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.Texts;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds and compares the numbers in two texts. */
final class Numbers {
  private static final int LONGEST = 1000;
  private static final String DIGITS =
      "\\d++(?:[.,]\\d++|['’\\u00a0\\u202f]\\d{3}(?!\\d))*+|\\.\\d++";
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<![\\p{IsLatin}\\d.])(?<minus>[-−]\\p{Sc}?)?(?<digits>"
              + DIGITS
              + ")(?<exponent>[eE][-+]?\\d{1,3}(?!\\d))?(?:/(?<divisor>[1-9]\\d{0,99})(?![\\d/]))?");

  /** 1,234.5 and 1234.5, with India's 1,23,456. A comma before three last digits groups them. */
  private static final Pattern WITH_POINT =
      Pattern.compile("(?:\\d*+|[1-9]\\d{0,2}(?:,\\d{2}(?=,))*+(?:,\\d{3})++)(?:\\.\\d++)?");

  /** 1.234,5 and 3,5. */
  private static final Pattern WITH_COMMA =
      Pattern.compile("(?:\\d++|[1-9]\\d{0,2}(?:\\.\\d{3})++)(?:,\\d++)?");

  /** (5) and 5- are negative in accounts, and not elsewhere. */
  private static final Pattern UNCLEAR_SIGN =
      Pattern.compile(
          "[\\p{Sc}\\h]*+(?:\\(%1$s\\)|%1$s[-−])[\\p{Sc}\\h%%]*+"
              .formatted("[\\p{Sc}\\h]*+\\d[\\d.,'’\\h\\p{Sc}%]*+"));

  private static final Pattern FULL_WIDTH = Pattern.compile("[０-９．－]++");

  private Numbers() {}

  static Score compare(String expected, String answer, BigDecimal tolerance) {
    if (UNCLEAR_SIGN.matcher(expected).matches()) {
      return Score.none(
          "The expected answer "
              + Texts.shorten(expected, 40)
              + " may be negative. Write it with a minus in front, or with no sign.");
    } else if (expected.strip().equals("#DIV/0!")) {
      return Score.none("The expected answer is a spreadsheet's error.");
    }
    // GSM8K writes its working, then #### and the result.
    List<BigDecimal> wanted = in(expected.substring(expected.lastIndexOf("####") + 1));
    if (wanted.size() != 1) {
      return Score.none("The expected answer has " + wanted.size() + " numbers, rather than one.");
    }
    List<BigDecimal> given = in(answer);
    if (given.isEmpty()) {
      return Score.of(0, "The answer has no number.");
    }
    BigDecimal last = given.get(given.size() - 1);
    boolean near = last.subtract(wanted.get(0)).abs().compareTo(tolerance) <= 0;
    return Score.of(
        near ? 1 : 0,
        "Expected " + wanted.get(0) + ", and the answer's last number is " + last + ".");
  }

  private static List<BigDecimal> in(String text) {
    List<BigDecimal> numbers = new ArrayList<>();
    String plain =
        FULL_WIDTH
            .matcher(text)
            .replaceAll(wide -> Normalizer.normalize(wide.group(), Normalizer.Form.NFKC));
    for (Matcher found = NUMBER.matcher(plain); found.find(); ) {
      String digits = found.group("digits").replaceAll("[^\\d.,]", "");
      if (digits.length() <= LONGEST && WITH_POINT.matcher(digits).matches()) {
        numbers.add(valueOf(digits.replace(",", ""), found));
      } else if (digits.length() <= LONGEST && WITH_COMMA.matcher(digits).matches()) {
        numbers.add(valueOf(digits.replace(".", "").replace(',', '.'), found));
      }
    }
    return numbers;
  }

  private static BigDecimal valueOf(String digits, Matcher found) {
    BigDecimal value = new BigDecimal(digits + requireNonNullElse(found.group("exponent"), ""));
    if (found.group("divisor") != null) {
      value = value.divide(new BigDecimal(found.group("divisor")), MathContext.DECIMAL128);
    }
    return found.group("minus") == null ? value : value.negate();
  }
}
