package dev.tenon.agent.internal.text;

import dev.tenon.internal.LooseJson;
import java.util.Optional;

/**
 * The inside of the brackets of a call that is written as {@code Search[x]} or {@code add(1, 2)}.
 *
 * @param end where the text goes on after it
 */
public record Brackets(String inside, int end) {

  /** Reads from the opening bracket at this index. One left open ends with its line. */
  public static Brackets at(String text, int index) {
    char open = text.charAt(index);
    char close = open == '[' ? ']' : ')';
    int closedAt = -1;
    int depth = 0;
    char previous = open;
    boolean quotesClose = true;
    for (int i = index; i < text.length() && (closedAt < 0 || text.charAt(i) != '\n'); i++) {
      char c = text.charAt(i);
      // An apostrophe within a word opens no string.
      if (quotesClose && (c == '"' || c == '\'') && "([{,=:".indexOf(previous) >= 0) {
        Optional<LooseJson.Value> string = LooseJson.at(text, i);
        quotesClose = string.isPresent();
        i =
            string.isPresent() && staysOnLine(text, i, string.get().end(), c)
                ? string.get().end() - 1
                : i;
      } else if (c == open) {
        if (closedAt >= 0) {
          break;
        }
        depth++;
      } else if (c == close && --depth <= 0) {
        closedAt = i; // A later one that nothing opened shows that this one was text.
      }
      previous = Character.isWhitespace(c) ? previous : c;
    }
    if (closedAt >= 0) {
      return new Brackets(text.substring(index + 1, closedAt), closedAt + 1);
    }
    int lineEnd = text.indexOf('\n', index);
    int end = lineEnd < 0 ? text.length() : lineEnd;
    return new Brackets(text.substring(index + 1, end), end);
  }

  private static boolean staysOnLine(String text, int start, int end, char quote) {
    return quote == '"' || !text.substring(start, end).contains("\n");
  }
}
