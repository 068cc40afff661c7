package dev.tenon.workflow.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@code ${NAME}} or {@code ${NAME:-default}} in a text.
 *
 * @param end the position after its closing brace
 */
public record Variable(int start, int end, String name, @Nullable String fallback) {
  private static final Pattern OPENING = Pattern.compile("\\$\\{([A-Za-z_]\\w*+)(}|:-)");
  private static final int LONGEST_DEFAULT = 2000;
  private static final int LONGEST_TEXT = 1 << 22;

  /** The variables in the text, in order. A bare {@code $NAME} is not one. */
  public static List<Variable> allIn(String text) {
    List<Variable> found = new ArrayList<>();
    Matcher opening = OPENING.matcher(text);
    for (int from = 0; opening.find(from); ) {
      boolean hasDefault = !opening.group(2).equals("}");
      int end = hasDefault ? endOfDefault(text, opening.end()) : opening.end();
      if (end > 0) {
        String fallback = hasDefault ? text.substring(opening.end(), end - 1) : null;
        found.add(new Variable(opening.start(), end, opening.group(1), fallback));
      }
      from = Math.max(end, opening.end());
    }
    return found;
  }

  /**
   * The text with each variable's value in its place. Values are not scanned in turn.
   *
   * @throws IllegalArgumentException if it grows beyond all reason
   */
  public static String expandAll(String text, Function<String, @Nullable String> environment) {
    StringBuilder expanded = new StringBuilder();
    int from = 0;
    for (Variable variable : allIn(text)) {
      expanded.append(text, from, variable.start).append(variable.value(environment));
      checkLength(expanded);
      from = variable.end;
    }
    return expanded.append(text, from, text.length()).toString();
  }

  /** Refuses a text that variables have made huge. */
  public static void checkLength(CharSequence expanded) {
    if (expanded.length() > LONGEST_TEXT) {
      throw new IllegalArgumentException(
          "Variables make a value longer than 4 million characters.");
    }
  }

  /** Whether the environment has a value for it that is not empty. */
  public boolean isSet(Function<String, @Nullable String> environment) {
    return !requireNonNullElse(environment.apply(name), "").isEmpty();
  }

  /** Its value, else its default, else nothing. */
  public String value(Function<String, @Nullable String> environment) {
    return isSet(environment)
        ? requireNonNull(environment.apply(name))
        : expandAll(requireNonNullElse(fallback, ""), environment);
  }

  private static int endOfDefault(String text, int from) {
    int open = 1;
    int limit = Math.min(text.length(), from + LONGEST_DEFAULT);
    for (int i = from; i < limit && text.charAt(i) != '\n'; i++) {
      open += (text.charAt(i) == '{' ? 1 : 0) - (text.charAt(i) == '}' ? 1 : 0);
      if (open == 0) {
        return i + 1;
      }
    }
    return -1;
  }
}
