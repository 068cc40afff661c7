package dev.tenon.agent.internal.text;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Markdown code fences, which models put around almost anything. */
public final class Fences {
  public static final String FENCE = "```";

  private static final Pattern OPENING =
      Pattern.compile("(`{3,}+)(?:[\\w+-]*+[ \\t]*+\\r?\\n|json\\b)?");
  private static final Pattern FENCE_LINE =
      Pattern.compile("(?m)^(`{3,}+)(?<language>[\\w+-]++[ \\t]*+$)?");

  private Fences() {}

  /**
   * A fenced block.
   *
   * @param end where the text goes on after it
   */
  public record Block(String content, int end) {}

  /** The block that opens at this index. One that is never closed runs to the end. */
  public static Optional<Block> at(String text, int index) {
    Matcher opening = OPENING.matcher(text).region(index, text.length());
    if (!opening.lookingAt()) {
      return Optional.empty();
    }
    int start = opening.end();
    Matcher line = FENCE_LINE.matcher(text).region(start, text.length()).useAnchoringBounds(false);
    for (int depth = 1; line.find(); ) {
      // A shorter fence is content, and one with a language opens a block within this one.
      if (line.group(1).length() >= opening.group(1).length()) {
        depth += line.group("language") == null ? -1 : 1;
      }
      if (depth == 0) {
        return block(text, start, line.start(), line.end());
      }
    }
    int close = text.lastIndexOf(opening.group(1));
    return close < start
        ? block(text, start, text.length(), text.length())
        : block(text, start, close, close + opening.group(1).length());
  }

  /** The content of the block, if the text is one block, else the text. */
  public static String unwrap(String text) {
    return at(text, 0).filter(block -> block.end == text.length()).map(Block::content).orElse(text);
  }

  private static Optional<Block> block(String text, int start, int close, int end) {
    return Optional.of(new Block(text.substring(start, close).stripTrailing(), end));
  }
}
