package dev.tenon.internal;

/** Writes JSON strings. A lone surrogate is escaped, so that it survives being encoded. */
public final class Escapes {
  private Escapes() {}

  /** Appends the text in quotes, and gives the builder back. */
  public static StringBuilder quote(String text, StringBuilder json) {
    json.append('"');
    int written = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == '"' || c == '\\' || (Character.isSurrogate(c) && isLone(text, i))) {
        escape(c, json.append(text, written, i).append('\\'));
        written = i + 1;
      }
    }
    // Appending a whole string is a bulk copy; appending a range is not.
    return (written == 0 ? json.append(text) : json.append(text, written, text.length()))
        .append('"');
  }

  private static boolean isLone(String text, int at) {
    return Character.isHighSurrogate(text.charAt(at))
        ? at + 1 == text.length() || !Character.isLowSurrogate(text.charAt(at + 1))
        : at == 0 || !Character.isHighSurrogate(text.charAt(at - 1));
  }

  private static void escape(char c, StringBuilder json) {
    switch (c) {
      case '"', '\\' -> json.append(c);
      case '\n' -> json.append('n');
      case '\r' -> json.append('r');
      case '\t' -> json.append('t');
      default -> json.append('u').append(Integer.toHexString(0x10000 | c), 1, 5);
    }
  }
}
