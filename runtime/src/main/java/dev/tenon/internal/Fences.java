package dev.tenon.internal;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Markdown code fences, which models put around almost anything. */
public final class Fences {
  public static final String FENCE = "```";

  private static final Pattern OPENING =
      Pattern.compile("`{3,}+(?:[\\w+-]*+[ \\t]*+\\r?\\n|json\\b)?");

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
    int close = text.indexOf("\n" + FENCE, opening.end() - 1);
    if (close < 0) {
      close = text.lastIndexOf(FENCE);
    }
    if (close < opening.end() - 1) {
      return Optional.of(new Block(text.substring(opening.end()).stripTrailing(), text.length()));
    }
    String content = text.substring(opening.end(), Math.max(opening.end(), close)).stripTrailing();
    return Optional.of(new Block(content, text.indexOf(FENCE, close) + FENCE.length()));
  }

  /** The content of the block, if the text is one block, else the text. */
  public static String unwrap(String text) {
    return at(text, 0).filter(block -> block.end == text.length()).map(Block::content).orElse(text);
  }
}
