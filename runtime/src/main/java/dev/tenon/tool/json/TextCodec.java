package dev.tenon.tool.json;

import org.jspecify.annotations.Nullable;

/** A value's own text: as a string, or as the JSON that it holds. */
final class TextCodec<T> extends Codec<T> {
  private final boolean isRaw;

  private TextCodec(boolean isRaw) {
    this.isRaw = isRaw;
  }

  static <T> Codec<T> of(boolean isRaw) {
    return new TextCodec<>(isRaw);
  }

  @Override
  public void write(Output out, @Nullable T value) {
    if (value != null && isRaw) {
      copy(out, parse(value.toString(), out.depth()));
    } else {
      out.write(value == null ? null : value.toString());
    }
  }

  @Override
  @SuppressWarnings("unchecked") // Only a String is read in this way.
  @Nullable T decode(Value in) {
    return (T) (in.raw instanceof String text ? text : json(in));
  }
}
