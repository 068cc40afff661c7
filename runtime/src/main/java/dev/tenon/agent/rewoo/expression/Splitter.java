package dev.tenon.agent.rewoo.expression;

import dev.tenon.internal.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the expressions in a string. A bare reference is a whole token, so {@code #E1E1E1} is text.
 * A second {@code #} before a reference or an expression makes it text.
 */
final class Splitter {
  // Whatever is in brackets belongs to the path, so that [-1] is refused rather than sent as text.
  private static final String PATH = "(?:\\." + Parser.WORD + "|\\[[^\\[\\]\\n]{1,200}+])*+";
  private static final String STEP = Template.STEP + "(?!\\w)";
  private static final Pattern START =
      Pattern.compile(
          String.join(
              "|",
              "#(?<escaped>#)(?=\\{?" + STEP + ")",
              "(?<doubled>#)?#\\{",
              "(?<![\\w&])#(?<bare>" + STEP + PATH + ")"));
  private static final Pattern BRACED_PATH = Pattern.compile(STEP + PATH + "(?=})");
  private static final Pattern ADJOINING = Pattern.compile("#(?<bare>" + STEP + PATH + ")");

  /** The text before each expression, and last the text after them all. */
  final List<String> texts = new ArrayList<>();

  final List<Node> expressions = new ArrayList<>();
  final List<String> faults = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();

  private Splitter() {}

  static Splitter ofText(String string, boolean onlyReferences) {
    Splitter parts = new Splitter();
    Matcher start = START.matcher(string);
    Matcher adjoining = ADJOINING.matcher(string);
    int at = 0;
    while (true) {
      if (adjoining.region(at, string.length()).lookingAt()) {
        parts.add(adjoining.group("bare"), adjoining.group());
        at = adjoining.end();
      } else if (start.find(at)) {
        parts.text.append(string, at, start.start());
        at = parts.read(string, start, onlyReferences);
      } else {
        return parts.endWith(string.substring(at));
      }
    }
  }

  static Splitter ofExpression(String string) {
    Splitter parts = new Splitter();
    String source = string.strip();
    boolean isBraced = source.startsWith("#{") && source.endsWith("}");
    parts.add(isBraced ? source.substring(2, source.length() - 1) : source, source);
    return parts.endWith("");
  }

  /** Reads what begins at the match, and tells where it ends. */
  private int read(String string, Matcher start, boolean onlyReferences) {
    if (start.group("bare") != null) {
      add(start.group("bare"), start.group());
      return start.end();
    } else if (start.group("escaped") != null) {
      text.append('#');
      return start.end();
    } else if (onlyReferences
        && !BRACED_PATH.matcher(string).region(start.end(), string.length()).lookingAt()) {
      text.append(start.group());
      return start.end();
    }
    Braces braces = Braces.after(string, start.end());
    String source = string.substring(start.end(), braces.end);
    if (!braces.namesValue && !(braces.hasReference && braces.isClosed && parses(source))) {
      text.append(start.group());
      return start.end();
    } else if (start.group("doubled") != null) {
      text.append("#{");
      return start.end();
    } else if (!braces.isClosed) {
      fault("#{" + source, "the closing } is missing.");
      return braces.end;
    }
    add(source, "#{" + source + "}");
    return braces.end + 1;
  }

  /**
   * What follows an opening brace, up to its partner, the next opening or the end.
   *
   * @param namesValue whether a step or {@code item} is named there
   * @param hasReference whether one is named there with a {@code #}, as it may be in mere text
   */
  private record Braces(int end, boolean isClosed, boolean namesValue, boolean hasReference) {
    static Braces after(String string, int from) {
      Matcher tokens = Parser.TOKEN.matcher(string).region(from, string.length());
      boolean namesValue = false;
      boolean hasReference = false;
      int depth = 1;
      for (String previous = ""; tokens.find(); previous = tokens.group()) {
        String token = tokens.group();
        depth += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
        if (depth == 0 || token.equals("#{")) {
          return new Braces(tokens.start(), depth == 0, namesValue, hasReference);
        }
        namesValue |= Template.isOuterName(token) && !previous.equals(".");
        hasReference |= token.startsWith("#") && Template.isOuterName(token.substring(1));
      }
      return new Braces(string.length(), false, namesValue, hasReference);
    }
  }

  private static boolean parses(String source) {
    return ofExpression(source).faults.isEmpty();
  }

  private void add(String source, String written) {
    try {
      expressions.add(Parser.parse(source));
      texts.add(text.toString());
      text.setLength(0);
    } catch (Failure failure) {
      fault(written, Texts.messageOf(failure));
    }
  }

  private void fault(String written, String why) {
    faults.add(Texts.shorten(written, 120) + " cannot be read: " + why);
  }

  private Splitter endWith(String rest) {
    texts.add(text + rest);
    return this;
  }
}
