package dev.tenon.workflow.internal;

import dev.tenon.internal.MeteredText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A regular expression that throws rather than backtrack for long. */
public final class BoundedPattern {
  private static final long MOST_READS = 100_000_000;
  private static final long READS_PER_CHARACTER = 100;

  private final Pattern pattern;

  /**
   * Compiles it.
   *
   * @throws IllegalArgumentException if it is malformed, or matches where there is no text
   */
  public BoundedPattern(String regex) {
    try {
      pattern = Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "is not a regular expression: " + e.getDescription() + ".", e);
    }
    if (isIn("")) {
      throw new IllegalArgumentException("matches even empty text. Write + in place of *.");
    }
  }

  /** Whether any part of the text matches. */
  public boolean isIn(String text) {
    return pattern.matcher(metered(text)).find();
  }

  /** The text with this, taken literally, in place of each match. */
  public String replace(String text, String with) {
    return pattern.matcher(metered(text)).replaceAll(Matcher.quoteReplacement(with));
  }

  private static CharSequence metered(String text) {
    long[] readsLeft = {MOST_READS + READS_PER_CHARACTER * text.length()};
    return new MeteredText(
        text,
        () -> {
          if (--readsLeft[0] < 0) {
            throw new IllegalStateException(
                "A guardrail's pattern backtracks too much on this text.");
          }
        });
  }
}
