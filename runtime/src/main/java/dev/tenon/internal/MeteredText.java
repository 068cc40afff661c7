package dev.tenon.internal;

/**
 * A text for a regular expression that may backtrack without end.
 *
 * @param onRead runs for each character that is read, and throws once that has been too many
 */
public record MeteredText(String text, Runnable onRead) implements CharSequence {
  @Override
  public char charAt(int index) {
    onRead.run();
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.subSequence(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
