package dev.tenon.internal;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A reply split into the model's think block and the rest, both stripped.
 *
 * @param hidden the inside of the think block, unless the model never closed it
 * @param visible what follows it
 */
public record Reasoning(String hidden, String visible) {
  private static final List<String> TAGS = List.of("think", "thinking", "reasoning");

  /** Splits a whole reply. */
  public static Reasoning split(String reply) {
    StringJoiner hidden = new StringJoiner("\n");
    int at = skipSpace(reply, 0);
    for (String tag = openedAt(reply, at); tag != null; tag = openedAt(reply, at)) {
      String closing = "</" + tag + ">";
      int end = reply.indexOf(closing, at);
      if (end < 0) {
        return new Reasoning("", "");
      }
      hidden.add(reply.substring(at + tag.length() + 2, end).strip());
      at = skipSpace(reply, end + closing.length());
    }
    int unopened = hidden.length() == 0 ? unopenedEnd(reply, at) : -1;
    if (unopened >= 0) {
      hidden.add(reply.substring(at, unopened).strip());
      at = unopened + "</think>".length();
    }
    return new Reasoning(hidden.toString(), reply.substring(at).strip());
  }

  /** Splits a reply that is still being written, holding back what may become a tag. */
  public static Reasoning splitSoFar(String reply) {
    Reasoning split = split(reply);
    boolean mayOpen = TAGS.stream().anyMatch(tag -> ("<" + tag + ">").startsWith(split.visible));
    return mayOpen ? new Reasoning(split.hidden, "") : split;
  }

  private static @Nullable String openedAt(String reply, int at) {
    return TAGS.stream()
        .filter(tag -> reply.startsWith("<" + tag + ">", at))
        .findFirst()
        .orElse(null);
  }

  /** Some chat templates write the opening tag themselves. */
  private static int unopenedEnd(String reply, int from) {
    int end = reply.indexOf("</think>", from);
    if (end < 0 || reply.lastIndexOf("<think>", end) >= from) {
      return -1;
    }
    return isOnlyMentioned(reply, end) ? -1 : end;
  }

  /** Whether the closing tag at this index is in code, in quotes or in the middle of a sentence. */
  private static boolean isOnlyMentioned(String reply, int tag) {
    String before = reply.substring(0, tag);
    String line = before.substring(before.lastIndexOf('\n') + 1);
    if (isOdd(before, Fences.FENCE) || line.lastIndexOf('{') > line.lastIndexOf('}')) {
      return true;
    }
    String unescaped = line.replace("\\\\", "").replace("\\\"", "");
    boolean afterWord =
        line.length() > 1 && line.endsWith(" ") && Character.isLetter(before.charAt(tag - 2));
    return !reply.startsWith("</think>\n", tag)
        && (afterWord || isOdd(unescaped, "\"") || isOdd(line, "`"));
  }

  private static boolean isOdd(String text, String mark) {
    return (text.length() - text.replace(mark, "").length()) / mark.length() % 2 == 1;
  }

  private static int skipSpace(String text, int from) {
    int at = from;
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at;
  }
}
