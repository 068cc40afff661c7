package dev.tenon.tool.json;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonTokenId;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.ReaderBasedJsonParser;
import com.fasterxml.jackson.core.sym.CharsToNameCanonicalizer;
import com.fasterxml.jackson.core.util.BufferRecycler;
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

  // The length of a number is checked where it is used, so that the fault has a path.
  private static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder().maxNumberLength(Utf8.LIMIT).build();

  // With no factory behind it, it remembers no names, and so all threads can share it.
  private static final CharsToNameCanonicalizer NAMES =
      CharsToNameCanonicalizer.createRoot(null).makeChild();

  private static final BufferRecycler BUFFERS = new BufferRecycler();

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
      JsonParser parser = parserOf(text);
      if (parser.nextToken() == null) {
        return Token.MISSING;
      }
      Object value = read(parser, depth);
      requireEnd(parser);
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

  /**
   * Not by way of a {@code JsonFactory}: loading one loads all of Jackson's parsers and generators,
   * which takes a new JVM longer than the rest of a call does. The parser holds nothing to close.
   */
  private static JsonParser parserOf(String text) {
    IOContext io =
        new IOContext(
            LIMITS,
            StreamWriteConstraints.defaults(),
            ErrorReportConfiguration.defaults(),
            BUFFERS,
            ContentReference.redacted(),
            /* managedResource= */ false);
    int start = text.startsWith("\uFEFF") ? 1 : 0;
    return new ReaderBasedJsonParser(
        io, 0, null, null, NAMES, text.toCharArray(), start, text.length(), false);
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
      long value = parser.getLongValue();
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

  private static void requireEnd(JsonParser parser) throws Malformed {
    boolean ended;
    try {
      ended = parser.nextToken() == null;
    } catch (IOException notEvenJson) {
      ended = false;
    }
    if (!ended) {
      throw new Malformed("more text follows the end of the value");
    }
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
