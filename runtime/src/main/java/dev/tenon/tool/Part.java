package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A piece of a message or a result. Text is the only kind so far; expect more. */
public abstract class Part {
  Part() {}

  /** A piece of text. */
  public static Part text(String text) {
    return new Text(requireNonNull(text));
  }

  /** Plain text. */
  public static final class Text extends Part {
    private final String text;

    private Text(String text) {
      this.text = text;
    }

    /** The text. */
    public String text() {
      return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Text that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
      return text.hashCode();
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
