package dev.tenon.agent.internal.text;

import dev.tenon.internal.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A label such as {@code Action:} in a reply, however it is dressed in Markdown or numbered.
 *
 * @param text the whole reply
 * @param start where the label's dressing starts
 * @param end where its value starts
 * @param openEmphasis the asterisks that were opened before it and close after its value
 */
public record Marker(
    String text,
    Kind kind,
    int start,
    int end,
    boolean startsLine,
    boolean fenced,
    String openEmphasis) {
  public enum Kind {
    THOUGHT,
    ACTION,
    INPUT,
    OBSERVATION,
    FINAL_ANSWER,
    /**
     * A label for the answer that also turns up in reasoning, so it counts only as a last resort.
     */
    ANSWER
  }

  // A model that has written more is repeating itself.
  private static final int MAX_MARKERS = 100;

  private static final Pattern LABEL =
      Pattern.compile(
          "(?<dressing>^[ \\t>#-]*+(?:\\d++\\. )?|(?<=[.!?])[ \\t]++)(?<open>[*_]{0,3}+)"
              + "(?<name>final[ _]?answer|action(?: ?\\d++)?[ _]?input|(?:tool[ _]?)?input"
              + "|arguments|parameters|action|observation|thought|answer|ai)"
              + "(?: ?\\d++)?(?<close>[*_]{0,3}+)[ \\t]*+(?:(?<colon>[:\\uFF1A])|$)"
              + "|^[ \\t]*+(?<fence>```)",
          Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);

  public static List<Marker> allIn(String text) {
    List<Marker> markers = new ArrayList<>();
    boolean fenced = false;
    for (Matcher label = LABEL.matcher(text); markers.size() < MAX_MARKERS && label.find(); ) {
      if (label.group("fence") != null) {
        fenced = !fenced;
        continue;
      }
      Kind kind = kindOf(Names.fold(label.group("name")));
      boolean heading = label.group("dressing").contains("#") || !label.group("close").isEmpty();
      if (label.group("colon") == null
          && kind != Kind.OBSERVATION
          && (!heading || label.end() == text.length())) {
        continue;
      }
      String open = label.group("close").isEmpty() ? label.group("open") : "";
      boolean closesNow = text.startsWith(open, label.end());
      boolean startsLine = label.start() == 0 || text.charAt(label.start() - 1) == '\n';
      int end = label.end() + (closesNow ? open.length() : 0);
      markers.add(
          new Marker(text, kind, label.start(), end, startsLine, fenced, closesNow ? "" : open));
    }
    return markers;
  }

  /** The label that parts reasoning from the answer, in a reply that may have none. */
  public static Optional<Marker> finalAnswerIn(String text) {
    return allIn(text).stream()
        .filter(marker -> marker.kind == Kind.FINAL_ANSWER && !marker.fenced)
        .findFirst();
  }

  /** Its value, if that is all the rest of the text. */
  public String value() {
    return valueUpTo(text.length());
  }

  /** Its value, which runs up to this index, without what closes the dressing or the fence. */
  public String valueUpTo(int limit) {
    String value = text.substring(end, Math.max(end, limit)).strip();
    int closing = value.lastIndexOf(Fences.FENCE);
    if (fenced && closing >= 0 && value.split(Fences.FENCE, -1).length % 2 == 0) {
      value = value.substring(0, closing).strip();
    }
    return value.endsWith(openEmphasis)
        ? value.substring(0, value.length() - openEmphasis.length()).strip()
        : value;
  }

  /**
   * Its value up to the end of an unfinished text, without what may yet turn out to be dressing.
   */
  public String valueSoFar() {
    String value = value();
    int certain = value.length();
    while (certain > 0
        && ("*_`".indexOf(value.charAt(certain - 1)) >= 0
            || Character.isWhitespace(value.charAt(certain - 1)))) {
      certain--;
    }
    return value.substring(0, certain);
  }

  private static Kind kindOf(String name) {
    return switch (name) {
      case "thought" -> Kind.THOUGHT;
      case "action" -> Kind.ACTION;
      case "observation" -> Kind.OBSERVATION;
      case "finalanswer" -> Kind.FINAL_ANSWER;
      case "answer", "ai" -> Kind.ANSWER;
      default -> Kind.INPUT;
    };
  }
}
