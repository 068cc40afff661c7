package dev.tenon.local;

import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.List;

/** Pieces of llama.cpp's grammar notation. */
final class Gbnf {
  /** A schema, or a part of one, that has no grammar here. */
  static final class Inexpressible extends RuntimeException {
    private static final long serialVersionUID = 1;

    Inexpressible(String what) {
      super(what, null, false, false);
    }
  }

  static final int UNBOUNDED = Integer.MAX_VALUE;

  /** The engine makes a rule for each repeat, so larger counts are not enforced. */
  static final int MOST_REPEATS = 1000;

  static final String QUOTE = literal("\"");

  private Gbnf() {}

  /** Exactly this text. */
  static String literal(String text) {
    return text.codePoints().mapToObj(Gbnf::character).collect(joining("", "\"", "\""));
  }

  /** Exactly this JSON. What a vocabulary may have no bytes for is written as an escape. */
  static String json(String json) {
    StringBuilder spelled = new StringBuilder();
    json.codePoints()
        .forEach(
            c -> {
              if (c == 0x7f
                  || !Character.isDefined(c)
                  || Character.getType(c) == Character.SURROGATE) {
                for (char unit : Character.toChars(c)) {
                  spelled.append("\\u").append(HexFormat.of().toHexDigits(unit));
                }
              } else {
                spelled.appendCodePoint(c);
              }
            });
    return literal(spelled.toString());
  }

  /** One character, as it is written in a literal or a class. */
  static String character(int c) {
    return c < 0x80 && Character.isLetterOrDigit(c)
        ? Character.toString(c)
        : "\\U" + HexFormat.of().toHexDigits(c);
  }

  static String anyOf(List<String> choices) {
    if (choices.isEmpty()) {
      throw new Inexpressible("no value is allowed");
    }
    return "(" + String.join(" | ", choices) + ")";
  }

  static String repeat(String item, int least, int most) {
    if (least > most || least < 0) {
      throw new Inexpressible("no length is allowed");
    }
    if (most == 0) {
      return "";
    }
    String upper = most > MOST_REPEATS ? "" : String.valueOf(most);
    return "(" + item + "){" + Math.min(least, MOST_REPEATS) + "," + upper + "}";
  }
}
