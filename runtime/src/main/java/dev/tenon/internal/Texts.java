package dev.tenon.internal;

import java.time.Duration;

/** Small operations on text for messages. */
public final class Texts {
  private Texts() {}

  /** At most the first {@code length} characters, never ending in half a surrogate pair. */
  public static String head(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    boolean splitsPair = length > 0 && Character.isHighSurrogate(text.charAt(length - 1));
    return text.substring(0, splitsPair ? length - 1 : length);
  }

  /** The text, or its head and three dots. */
  public static String shorten(String text, int length) {
    return text.length() <= length ? text : head(text, length) + "...";
  }

  /**
   * The text with control and direction characters spelt out, so that it cannot steer a terminal.
   */
  public static String visible(String text) {
    StringBuilder visible = new StringBuilder(text.length());
    for (char c : text.replace("\r\n", "\n").toCharArray()) {
      boolean direction = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
      if (direction || (Character.isISOControl(c) && c != '\n' && c != '\t')) {
        visible.append(String.format("\\u%04x", (int) c));
      } else {
        visible.append(c);
      }
    }
    return visible.toString();
  }

  /** An exception's message, or its class's name where it has none. */
  public static String messageOf(Throwable thrown) {
    String message = thrown.getMessage();
    return message == null || message.isBlank() ? thrown.getClass().getSimpleName() : message;
  }

  /** A duration as people write it: {@code 250 ms}, {@code 30 s}. */
  public static String of(Duration duration) {
    long millis = duration.toMillis();
    return millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms";
  }
}
