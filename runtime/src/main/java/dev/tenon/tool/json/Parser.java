package dev.tenon.tool.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonTokenId;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.tenon.internal.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the whole text before any of it is used, so that no constructor runs on broken JSON and a
 * union's tag may come last. The result is a {@link Members}, {@code List}, {@code String}, {@code
 * Long}, {@link Numeral}, {@code Boolean} or {@link Token}.
 */
final class Parser {
  static final int DEEPEST = 100;

  /** An integer of this many characters fits an {@code int}, which Jackson reads sooner. */
  private static final int LONGEST_INT = 9;

  private Parser() {}

  /** Text that cannot be read. The message says what came. */
  static final class Malformed extends Exception {
    private static final long serialVersionUID = 1;

    Malformed(String message) {
      super(message, null, false, false);
    }
  }

  /**
   * The one value in the text, or {@link Token#MISSING} if that is blank.
   *
   * @param depth how many objects and arrays the text already lies in
   */
  static Object parse(String text, int depth) throws Malformed {
    if (Utf8.isOverLimit(text)) {
      throw new Malformed("got more than 16 MiB");
    }
    try {
      PooledParser pooled = PooledParser.on(text);
      if (pooled.parser.nextToken() == null) {
        return Token.MISSING;
      }
      Object value = read(pooled.parser, depth);
      if (!pooled.end()) {
        throw new Malformed("more text follows the end of the value");
      }
      return value;
    } catch (IOException e) {
      throw new Malformed(explain(e));
    }
  }

  /** As {@link #parse}, but null where that would throw. */
  static @Nullable Object tryParse(String text, int depth) {
    try {
      return parse(text, depth);
    } catch (Malformed notJson) {
      return null;
    }
  }

  private static Object read(JsonParser parser, int depth) throws IOException, Malformed {
    return switch (parser.currentTokenId()) {
      case JsonTokenId.ID_START_OBJECT -> readObject(parser, deeper(depth));
      case JsonTokenId.ID_START_ARRAY -> readArray(parser, deeper(depth));
      case JsonTokenId.ID_STRING -> parser.getText();
      case JsonTokenId.ID_NUMBER_INT -> readInteger(parser);
      case JsonTokenId.ID_NUMBER_FLOAT -> new Numeral(parser.getText());
      case JsonTokenId.ID_TRUE -> true;
      case JsonTokenId.ID_FALSE -> false;
      default -> Token.NULL;
    };
  }

  private static Members readObject(JsonParser parser, int depth) throws IOException, Malformed {
    Members members = new Members();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      members.add(name, read(parser, depth));
    }
    return members;
  }

  private static List<Object> readArray(JsonParser parser, int depth)
      throws IOException, Malformed {
    List<Object> items = new ArrayList<>();
    while (parser.nextToken().id() != JsonTokenId.ID_END_ARRAY) {
      items.add(read(parser, depth));
    }
    return items;
  }

  private static Object readInteger(JsonParser parser) throws IOException {
    int length = parser.getTextLength();
    if (length <= Numbers.LONGEST_SMALL) {
      long value = length <= LONGEST_INT ? parser.getIntValue() : parser.getLongValue();
      boolean negativeZero = value == 0 && length > 1;
      if (!negativeZero) {
        return value;
      }
    }
    return new Numeral(parser.getText());
  }

  private static int deeper(int depth) throws Malformed {
    if (depth >= DEEPEST) {
      throw new Malformed("got nesting more than " + DEEPEST + " levels deep");
    }
    return depth + 1;
  }

  private static String explain(IOException thrown) {
    String message =
        thrown instanceof JsonProcessingException json
            ? json.getOriginalMessage()
            : Texts.messageOf(thrown);
    if (thrown instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
      return "the text is cut off before its end";
    }
    // What follows is advice on configuring Jackson, which a model cannot act on.
    for (String advice : List.of(": enable `", " (for ", ", from `", " (not recognized as one")) {
      int at = message.indexOf(advice);
      message = at < 0 ? message : message.substring(0, at);
    }
    return "the text is not valid JSON: " + Texts.shorten(message, 200);
  }
}
