package dev.tenon.internal;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the almost-JSON that models write into real JSON: single quotes, Python's literals and
 * tuples, bare keys, trailing commas, comments, and line breaks in strings. The inside of a string,
 * the digits of a number and repeated keys all stay as they are, and nothing cut off is completed.
 */
public final class LooseJson {
  private static final int MAX_DEPTH = 128;
  private static final int MAX_FALSE_STARTS = 50;
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?(?:[eE][+-]?\\d++)?");
  private static final Pattern WORD = Pattern.compile("[A-Za-z_$][\\w$-]*+");
  private static final Pattern REFERENCE = Pattern.compile("#E\\d++(?:\\.[\\w-]++|\\[\\d++])*+");
  private static final Pattern OPENING =
      Pattern.compile("\\{\\s*+(?:[\"'}]|//|\\w++\\s*+:)|\\[\\s*+[\\[\\]{\"'\\d-]");

  private final String text;
  private int at;

  private LooseJson(String text, int at) {
    this.text = text;
    this.at = at;
  }

  /** A value as strict JSON, and where in the text it starts and ends. */
  public record Value(String json, int start, int end) {}

  /** A property of an object, or with an empty key an item of an array. */
  public record Member(String key, String json) {
    public boolean isObject() {
      return json.startsWith("{");
    }

    public boolean isNull() {
      return json.equals("null");
    }

    /** A string's content, and any other value as JSON. */
    public String text() {
      return LooseJson.text(json);
    }
  }

  /**
   * The members of an object or array, as far as they can be read.
   *
   * @param whole whether the closing bracket was reached
   */
  public record Members(List<Member> list, boolean whole) {}

  /** The value that starts at this index, after any white space. */
  public static Optional<Value> at(String text, int index) {
    LooseJson reader = new LooseJson(text, index);
    reader.skipSpace();
    int start = reader.at;
    String json = reader.value(0);
    return json == null ? Optional.empty() : Optional.of(new Value(json, start, reader.at));
  }

  /** The value, if the text holds one and nothing else. */
  public static Optional<String> whole(String text) {
    return at(text, 0).filter(value -> text.substring(value.end).isBlank()).map(Value::json);
  }

  /** The first object or array among prose. Never one from inside another that is broken. */
  public static Optional<Value> first(String text) {
    return openings(text).stream().findFirst().flatMap(start -> at(text, start));
  }

  /** The value that is all of the text, or the only one among prose. Of several, none is meant. */
  public static Optional<String> only(String text) {
    return whole(text)
        .or(() -> first(text).filter(value -> openings(text).size() == 1).map(Value::json));
  }

  /** The first object among prose as a tree. It is empty if there is none that can be read. */
  public static JsonNode firstTree(String text) {
    return first(text).flatMap(value -> Json.tryParse(value.json)).orElseGet(Json::object);
  }

  /** Where objects and arrays start among prose, up to and including the first that is broken. */
  public static List<Integer> openings(String text) {
    List<Integer> starts = new ArrayList<>();
    Matcher opening = OPENING.matcher(text);
    int from = 0;
    for (int tries = 0; tries < MAX_FALSE_STARTS && opening.find(from); tries++) {
      Optional<Value> value = at(text, opening.start());
      boolean mayBeProse = text.charAt(opening.start()) == '[' && !opening.group().endsWith("{");
      if (value.isEmpty() && mayBeProse) {
        from = opening.start() + 1;
        continue;
      }
      starts.add(opening.start());
      if (value.isEmpty()) {
        break;
      }
      from = value.get().end;
    }
    return starts;
  }

  /** The members of the object or array whose bracket is at this index. */
  public static Members members(String text, int index) {
    List<Member> members = new ArrayList<>();
    boolean whole = new LooseJson(text, index).members(0, members);
    return new Members(members, whole);
  }

  /** The members of an object or array that has been read, and none of any other value. */
  public static List<Member> membersOf(String json) {
    return json.startsWith("{") || json.startsWith("[") ? members(json, 0).list() : List.of();
  }

  /** The content of a string that has been read, and any other value as it is. */
  public static String text(String json) {
    return json.startsWith("\"") ? stringSoFar(json, 0) : json;
  }

  /** As much of the string whose quote is at this index as has been written. */
  public static String stringSoFar(String text, int index) {
    StringBuilder content = new StringBuilder();
    new LooseJson(text, index).string(content);
    return content.toString();
  }

  /** The members as a JSON object. */
  public static String object(List<Member> members) {
    return members.stream()
        .map(member -> Json.quote(member.key) + ":" + member.json)
        .collect(joining(",", "{", "}"));
  }

  private @Nullable String value(int depth) {
    char c = peek();
    if (c == '{' || c == '[' || c == '(') {
      List<Member> members = new ArrayList<>();
      // Parentheses around one value are not a tuple.
      if (!members(depth, members) || (c == '(' && members.size() < 2)) {
        return null;
      }
      return c == '{'
          ? object(members)
          : members.stream().map(Member::json).collect(joining(",", "[", "]"));
    }
    if (c == '"' || c == '\'') {
      StringBuilder content = new StringBuilder();
      return string(content) ? Json.quote(content.toString()) : null;
    }
    if (c == '#' && depth > 0) {
      String reference = take(REFERENCE);
      return reference == null ? null : Json.quote(reference);
    }
    String number = take(NUMBER);
    return number != null
        ? number
        : switch (requireNonNullElse(take(WORD), "")) {
          case "true", "True" -> "true";
          case "false", "False" -> "false";
          case "null", "None" -> "null";
          default -> null;
        };
  }

  private boolean members(int depth, List<Member> members) {
    char closing = "}])".charAt("{[(".indexOf(text.charAt(at++)));
    while (depth < MAX_DEPTH && !skip(closing)) {
      String key = closing == '}' ? key() : "";
      if (key == null) {
        // The comma may be inside the last value, as in 1,000 or after a quote left unescaped.
        int last = members.size() - 1;
        if (last >= 0 && "{[".indexOf(members.get(last).json.charAt(0)) < 0) {
          members.remove(last);
        }
        return false;
      }
      skipSpace();
      String json = value(depth + 1);
      if (json == null) {
        return false;
      }
      int valueEnd = at;
      skipSpace();
      // A comma left out at the end of a line between two properties can mean only one thing.
      boolean onNextLine = closing == '}' && text.substring(valueEnd, at).contains("\n");
      if (peek() != closing && !skip(',') && !onNextLine) {
        if (at == text.length() && "}]".indexOf(text.charAt(valueEnd - 1)) >= 0) {
          members.add(new Member(key, json));
        }
        return false;
      }
      members.add(new Member(key, json));
    }
    return depth < MAX_DEPTH;
  }

  private @Nullable String key() {
    StringBuilder quoted = new StringBuilder();
    String key;
    if (peek() == '"' || peek() == '\'') {
      key = string(quoted) ? quoted.toString() : null;
    } else {
      key = take(WORD);
    }
    return skip(':') ? key : null;
  }

  private boolean string(StringBuilder content) {
    char quote = text.charAt(at++);
    boolean escapes = false;
    boolean bareBackslash = false;
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == quote) {
        return !(escapes && bareBackslash); // Nothing says whether "C:\temp\dir" holds a tab.
      } else if (c != '\\') {
        content.append(c);
      } else {
        escapes |= "\\bfnrt".indexOf(peek()) >= 0;
        bareBackslash |= "\"'/\\bfnrtu".indexOf(peek()) < 0;
        if (!escape(content)) {
          return false;
        }
      }
    }
    return false;
  }

  private boolean escape(StringBuilder content) {
    if (at == text.length()) {
      return false;
    }
    int known = "\"'\\/bfnrt".indexOf(peek());
    if (known >= 0) {
      content.append("\"'\\/\b\f\n\r\t".charAt(known));
      at++;
    } else if (peek() == 'u') {
      if (at + 5 > text.length() || !text.substring(at + 1, at + 5).matches("\\p{XDigit}{4}")) {
        return false;
      }
      content.append((char) Integer.parseInt(text, at + 1, at + 5, 16));
      at += 5;
    } else {
      content.append('\\'); // As in Python, and as a regular expression needs.
    }
    return true;
  }

  private @Nullable String take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher.group();
  }

  private boolean skip(char expected) {
    skipSpace();
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }

  private void skipSpace() {
    while (at < text.length()) {
      if (text.startsWith("//", at)) {
        int lineEnd = text.indexOf('\n', at);
        at = lineEnd < 0 ? text.length() : lineEnd;
      } else if (Character.isWhitespace(text.charAt(at))) {
        at++;
      } else {
        return;
      }
    }
  }

  private char peek() {
    return at < text.length() ? text.charAt(at) : '\0';
  }
}
