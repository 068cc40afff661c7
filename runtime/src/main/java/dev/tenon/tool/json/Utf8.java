package dev.tenon.tool.json;

/** The limit on the size of arguments and results. */
final class Utf8 {
  static final int LIMIT = 16 << 20;

  private Utf8() {}

  static boolean isOverLimit(String text) {
    if (text.length() <= LIMIT / 3) {
      return false;
    }
    int bytes = 0;
    for (int i = 0; i < text.length() && bytes <= LIMIT; i++) {
      char c = text.charAt(i);
      bytes += c < 0x80 ? 1 : c < 0x800 || Character.isSurrogate(c) ? 2 : 3;
    }
    return bytes > LIMIT;
  }
}
