package dev.tenon.internal;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.stream.Stream;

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

  /** The text on one line, with every character that could hide or reorder text spelt out. */
  public static String speltOut(String text) {
    StringBuilder shown = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> shown.append(isUnseen(c) ? String.format("<U+%04X>", c) : Character.toString(c)));
    return shown.toString();
  }

  /** The texts that are not blank, with an empty line between them. */
  public static String paragraphs(String... texts) {
    return Stream.of(texts)
        .filter(text -> !text.isBlank())
        .map(String::strip)
        .collect(joining("\n\n"));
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

  private static boolean isUnseen(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> isVariationSelector(c) || "\u034F\u115F\u1160\u3164\uFFA0".indexOf(c) >= 0;
    };
  }

  // These, and the fillers above, count as marks and letters but draw nothing.
  private static boolean isVariationSelector(int c) {
    return (c >= 0xFE00 && c <= 0xFE0F) || (c >= 0xE0100 && c <= 0xE01EF);
  }
}
