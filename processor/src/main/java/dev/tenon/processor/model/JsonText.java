package dev.tenon.processor.model;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * JSON as maps, lists, strings, numbers, booleans and {@link #NULL}. The processor has its own
 * reader and writer because it must put no JSON library on users' processor paths.
 */
public final class JsonText {
  /** Text that is written as it is. */
  public record Raw(String text) {}

  /** JSON's null. */
  public static final Raw NULL = new Raw("null");

  private static final int DEEPEST = 50;
  private static final Pattern LITERAL =
      Pattern.compile("true|false|null|-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]{1,4})?");

  private final String text;
  private final int deepest;
  private int at;

  private JsonText(String text, int deepest) {
    this.text = text;
    this.deepest = deepest;
  }

  /** The one value in the text, if it is JSON. Numbers are read as {@code BigDecimal}. */
  public static Optional<Object> parse(String text) {
    try {
      return Optional.of(read(text, DEEPEST));
    } catch (IllegalArgumentException notJson) {
      return Optional.empty();
    }
  }

  /**
   * The one value in the text, nested no deeper than this.
   *
   * @throws IllegalArgumentException with the line where the text stops being JSON
   */
  public static Object read(String text, int deepest) {
    JsonText reader = new JsonText(text, deepest);
    try {
      Object value = reader.value(0);
      reader.skipSpace();
      require(reader.at == text.length());
      return value;
    } catch (IllegalArgumentException | IndexOutOfBoundsException notJson) {
      long line = 1 + text.chars().limit(reader.at).filter(c -> c == '\n').count();
      throw new IllegalArgumentException("it stops being JSON at line " + line, notJson);
    }
  }

  /** Compact JSON. */
  public static String write(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> write(entry.getKey()) + ":" + write(entry.getValue()))
          .collect(joining(",", "{", "}"));
    } else if (value instanceof List<?> list) {
      return list.stream().map(JsonText::write).collect(joining(",", "[", "]"));
    } else if (value instanceof String string) {
      return quote(string);
    } else if (value instanceof BigDecimal number) {
      return Math.abs(number.scale()) <= 30 ? number.toPlainString() : number.toString();
    }
    return value instanceof Raw raw ? raw.text() : value.toString();
  }

  private static String quote(String string) {
    StringBuilder json = new StringBuilder("\"");
    string
        .codePoints()
        .forEach(
            c -> {
              if (c == '"' || c == '\\' || c == '\n') {
                json.append('\\').append(c == '\n' ? 'n' : (char) c);
              } else if (c < ' ' || Character.getType(c) == Character.SURROGATE) {
                json.append(String.format(Locale.ROOT, "\\u%04x", c));
              } else {
                json.appendCodePoint(c);
              }
            });
    return json.append('"').toString();
  }

  private Object value(int depth) {
    require(depth < deepest);
    if (take('{')) {
      Map<String, Object> object = new LinkedHashMap<>();
      while (hasMore('}', object.isEmpty())) {
        require(take('"'));
        String name = string();
        require(take(':') && object.put(name, value(depth + 1)) == null);
      }
      return object;
    } else if (take('[')) {
      List<Object> array = new ArrayList<>();
      while (hasMore(']', array.isEmpty())) {
        array.add(value(depth + 1));
      }
      return array;
    }
    return take('"') ? string() : literal();
  }

  private boolean hasMore(char closer, boolean first) {
    if (take(closer)) {
      return false;
    }
    require(first || take(','));
    return true;
  }

  private Object literal() {
    Matcher literal = LITERAL.matcher(text).region(at, text.length());
    require(literal.lookingAt());
    at = literal.end();
    return switch (literal.group()) {
      case "true", "false" -> Boolean.valueOf(literal.group());
      case "null" -> NULL;
      default -> new BigDecimal(literal.group());
    };
  }

  private String string() {
    StringBuilder string = new StringBuilder();
    for (char c = text.charAt(at++); c != '"'; c = text.charAt(at++)) {
      require(c >= ' ');
      if (c != '\\') {
        string.append(c);
      } else if (text.charAt(at) == 'u') {
        string.append((char) HexFormat.fromHexDigits(text, at + 1, at + 5));
        at += 5;
      } else {
        string.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at++))));
      }
    }
    return string.toString();
  }

  private boolean take(char expected) {
    skipSpace();
    boolean found = at < text.length() && text.charAt(at) == expected;
    at += found ? 1 : 0;
    return found;
  }

  private void skipSpace() {
    while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException();
    }
  }
}
