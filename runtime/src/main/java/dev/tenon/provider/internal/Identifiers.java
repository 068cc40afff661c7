package dev.tenon.provider.internal;

/** The characters that providers take in call ids and tool names. */
public final class Identifiers {
  private static final int LONGEST = 64;

  private Identifiers() {}

  /** Whether the text is up to 64 ASCII letters, digits, {@code _} and {@code -}. */
  public static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!isPlain(text.charAt(i))) {
        return false;
      }
    }
    return !text.isEmpty() && text.length() <= LONGEST;
  }

  private static boolean isPlain(char c) {
    return c == '_' || c == '-' || (c < 128 && Character.isLetterOrDigit(c));
  }

  /** A model may make up a name that its provider then refuses to read back. */
  static String legalName(String name) {
    if (isPlain(name)) {
      return name;
    }
    StringBuilder legal = new StringBuilder();
    for (int i = 0; i < Math.min(name.length(), LONGEST); i++) {
      legal.append(isPlain(name.charAt(i)) ? name.charAt(i) : '_');
    }
    return legal.isEmpty() ? "_" : legal.toString();
  }
}
