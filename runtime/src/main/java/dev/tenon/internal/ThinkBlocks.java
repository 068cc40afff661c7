package dev.tenon.internal;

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

  /** The marks that chat templates put around reasoning. */
  public static final List<Tag> OF_TEMPLATES =
      List.of(
          Tag.named("think"),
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

  boolean isInBlock() {
    return open != null;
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
}
