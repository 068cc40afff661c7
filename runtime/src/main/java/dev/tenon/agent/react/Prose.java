package dev.tenon.agent.react;

import dev.tenon.internal.LooseJson;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where an unfinished reply stops being words for the user, and may be a label or a call. */
final class Prose {
  private static final String LABEL =
      "(?:\\A[ \\t>#*_-]*+(?:\\d++\\. )?[*_]*+(?:thought|action)"
          + "|(?:^[ \\t>#-]*+(?:\\d++\\. )?|(?<=[.!?])[ \\t]++)[*_]{0,3}+final[ _]?answer)"
          + "(?: ?\\d++)?[*_]{0,3}+[ \\t]*+[:\\uFF1A\\n]";
  private static final String FENCE = "(?:```\\w{0,20}+\\s{0,20}+)?";
  private static final Pattern SUSPECT =
      Pattern.compile(
          String.join(
              "|",
              LABEL,
              "</think>",
              FENCE + "(?:" + CallsInText.MARKUP.pattern() + ")",
              FENCE + "(?:\\[\\s*+)?(?<json>\\{)\\s*+(?:[\"']|\\w++\\s*+:)",
              FENCE + "^\\[?(?<function>[\\w.-]++)\\("),
          Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
  private static final int LONGEST_OPENING = 100;

  private Prose() {}

  /** The text up to the first thing that is one of those, or that more text could make one. */
  static String soFar(String text, Predicate<String> namesTool) {
    Matcher found = SUSPECT.matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
    int from = 0;
    while (found.region(from, text.length()).find()) {
      from = endOfData(found, text, namesTool);
      if (from < 0) {
        return text.substring(0, found.start()).stripTrailing();
      }
    }
    int end = Math.max(from, text.length() - LONGEST_OPENING);
    while (end < text.length()
        && !found.region(end, text.length()).lookingAt()
        && !found.hitEnd()) {
      end++;
    }
    return text.substring(0, end).stripTrailing();
  }

  /** Where the JSON or the function's name ends if it names no tool, and otherwise -1. */
  private static int endOfData(Matcher found, String text, Predicate<String> namesTool) {
    if (found.group("json") != null) {
      return LooseJson.at(text, found.start("json"))
          .filter(value -> !namesTool.test(value.json()))
          .map(LooseJson.Value::end)
          .orElse(-1);
    }
    String function = found.group("function");
    return function == null || namesTool.test(function) ? -1 : found.end();
  }
}
