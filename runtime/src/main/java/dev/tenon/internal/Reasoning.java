package dev.tenon.internal;

import java.util.ArrayList;
import java.util.List;

/**
 * A reply split into the model's think block and the rest, both stripped.
 *
 * @param hidden the inside of the think block, unless the model never closed it
 * @param visible what follows it
 */
public record Reasoning(String hidden, String visible) {
  /** Splits a whole reply. */
  public static Reasoning split(String reply) {
    return split(reply, /* whole= */ true);
  }

  private static Reasoning split(String reply, boolean whole) {
    List<String> thoughts = new ArrayList<>();
    StringBuilder rest = new StringBuilder();
    ThinkBlocks blocks =
        new ThinkBlocks(ThinkBlocks.ALL, thought -> thoughts.add(thought.strip()), rest::append);
    blocks.accept(reply);
    if (whole) {
      blocks.finish();
    }
    if (blocks.isInBlock()) {
      return new Reasoning("", "");
    }
    String text = rest.toString();
    int end = thoughts.isEmpty() ? unopenedEnd(text) : -1;
    return end < 0
        ? new Reasoning(String.join("\n", thoughts), text.strip())
        : new Reasoning(
            text.substring(0, end).strip(), text.substring(end + "</think>".length()).strip());
  }

  /** Splits a reply that is still being written, holding back what may become a tag. */
  public static Reasoning splitSoFar(String reply) {
    return split(reply, /* whole= */ false);
  }

  /** Some chat templates write the opening tag themselves. */
  private static int unopenedEnd(String reply) {
    int end = reply.indexOf("</think>");
    if (end < 0 || reply.lastIndexOf("<think>", end) >= 0) {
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
}
