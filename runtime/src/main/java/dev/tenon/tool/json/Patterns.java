package dev.tenon.tool.json;

import dev.tenon.internal.MeteredText;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Matches a model's text against a regular expression in bounded time. */
final class Patterns {
  private static final int MOST_KEPT = 512;
  private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();

  private Patterns() {}

  static Pattern compile(String regex) {
    if (COMPILED.size() > MOST_KEPT) {
      COMPILED.clear();
    }
    return COMPILED.computeIfAbsent(regex, Pattern::compile);
  }

  static void check(Value value, String text, String regex, boolean whole) {
    String arrival;
    try {
      value.faults.allowSteps(text.length());
      Matcher matcher = compile(regex).matcher(new MeteredText(text, () -> charge(value.faults)));
      if (whole ? matcher.matches() : matcher.find()) {
        return;
      }
      arrival = value.arrival();
    } catch (Exhausted | StackOverflowError e) {
      arrival = "this text takes too long to match";
    }
    value.fault("expected text that matches " + regex + ", but " + arrival + ".");
  }

  private static void charge(Faults budget) {
    if (!budget.takeStep()) {
      throw new Exhausted();
    }
  }

  private static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
