package dev.tenon.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the blocks of reasoning off the start of a reply, however the reply is cut into pieces. */
public final class ThinkBlocks {
  /** What opens and closes a block, in either case. */
  public record Tag(String open, String close) {
    static Tag named(String name) {
      return new Tag("<" + name + ">", "</" + name + ">");
    }
  }

  /**
   * A whole reply in its two parts, both without white space around them.
   *
   * @param hidden the inside of its blocks, unless the model never closed one
   * @param visible what follows them
   */
  public record Split(String hidden, String visible) {}

  private static final Tag THINK = Tag.named("think");

  /** The marks that chat templates put around reasoning. */
  public static final List<Tag> OF_TEMPLATES =
      List.of(
          THINK,
          Tag.named("seed:think"),
          Tag.named("mm:think"),
          new Tag("[THINK]", "[/THINK]"),
          new Tag("◁think▷", "◁/think▷"),
          new Tag("<|begin_of_thought|>", "<|end_of_thought|>"),
          new Tag("<|START_THINKING|>", "<|END_THINKING|>"),
          new Tag("<|channel>thought", "<channel|>"),
          new Tag("<|channel|>analysis<|message|>", "<|end|>"),
          // After that analysis, the answer has a header of its own.
          new Tag("<|start|>assistant<|channel|>final<|message|>", ""),
          new Tag("<|channel|>final<|message|>", ""));

  /** Those, and the tags that a prompt may also ask for. */
  public static final List<Tag> ALL =
      Stream.concat(
              OF_TEMPLATES.stream(),
              Stream.of("thinking", "thought", "thoughts", "reasoning", "reflection", "scratchpad")
                  .map(Tag::named))
          .toList();

  private final List<Tag> tags;
  private final Consumer<String> onThought;
  private final Consumer<String> onText;
  private final StringBuilder thought = new StringBuilder();
  private final StringBuilder space = new StringBuilder();
  private String held = "";
  private @Nullable Tag open;
  private boolean afterBlock;
  private boolean answering;

  /** A block's inside is passed on once it is closed, and the text after the blocks as it comes. */
  public ThinkBlocks(List<Tag> tags, Consumer<String> onThought, Consumer<String> onText) {
    this.tags = tags;
    this.onThought = onThought;
    this.onText = onText;
  }

  /** What follows the blocks of a whole reply. */
  public static String strip(String reply) {
    return split(reply).visible();
  }

  /** The same for a reply that is still being written, holding back what may become a tag. */
  public static String stripSoFar(String replySoFar) {
    return split(replySoFar, /* whole= */ false).visible();
  }

  public static Split split(String reply) {
    return split(reply, /* whole= */ true);
  }

  private static Split split(String reply, boolean whole) {
    List<String> thoughts = new ArrayList<>();
    StringBuilder rest = new StringBuilder();
    ThinkBlocks blocks = new ThinkBlocks(ALL, inside -> thoughts.add(inside.strip()), rest::append);
    blocks.accept(reply);
    if (whole) {
      blocks.finish();
    }
    if (blocks.open != null) {
      return new Split("", "");
    }
    String text = rest.toString();
    // Some chat templates write the opening tag themselves.
    int end = thoughts.isEmpty() ? text.indexOf(THINK.close()) : -1;
    return end < 0 || text.lastIndexOf(THINK.open(), end) >= 0 || isOnlyMentioned(text, end)
        ? new Split(String.join("\n", thoughts), text.strip())
        : new Split(
            text.substring(0, end).strip(), text.substring(end + THINK.close().length()).strip());
  }

  public void accept(String piece) {
    if (answering) {
      onText.accept(piece);
      return;
    }
    String text = held + piece;
    int at = 0;
    for (int before = -1; at != before && !answering; ) {
      before = at;
      at = open == null ? opening(text, at) : closing(open, text, at);
    }
    held = text.substring(at);
    if (answering) {
      finish();
    }
  }

  /** Passes on what only looked like the start of a tag. */
  public void finish() {
    if (open == null) {
      onText.accept(afterBlock || space.isEmpty() ? held : space + held);
    }
    space.setLength(0);
    held = "";
  }

  private int opening(String text, int from) {
    int at = from;
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      space.append(text.charAt(at++));
    }
    boolean mayOpen = false;
    for (Tag tag : tags) {
      if (has(text, at, tag.open())) {
        afterBlock = true;
        open = tag.close().isEmpty() ? null : tag;
        return at + tag.open().length();
      }
      mayOpen |= text.regionMatches(true, at, tag.open(), 0, text.length() - at);
    }
    answering = !mayOpen;
    return at;
  }

  private int closing(Tag tag, String text, int from) {
    char first = tag.close().charAt(0);
    for (int at = text.indexOf(first, from); at >= 0; at = text.indexOf(first, at + 1)) {
      if (has(text, at, tag.close())) {
        onThought.accept(thought.append(text, from, at).toString());
        thought.setLength(0);
        open = null;
        return at + tag.close().length();
      }
    }
    int sure = Math.max(from, text.length() - tag.close().length());
    thought.append(text, from, sure);
    return sure;
  }

  private static boolean has(String text, int at, String mark) {
    return text.regionMatches(true, at, mark, 0, mark.length());
  }

  /** Whether the closing tag at this index is in code, in quotes or in the middle of a sentence. */
  private static boolean isOnlyMentioned(String reply, int tag) {
    String before = reply.substring(0, tag);
    String line = before.substring(before.lastIndexOf('\n') + 1);
    if (isOdd(before, "```") || line.lastIndexOf('{') > line.lastIndexOf('}')) {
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
