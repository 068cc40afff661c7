package dev.tenon.processor.source;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns Javadoc's inline tags and HTML into plain text. */
final class Markup {
  private static final String PARAGRAPH = "\0\0";
  private static final String LINE = "\0";
  private static final Pattern ENTITY =
      Pattern.compile("&(#[0-9]{1,6}|#x[0-9a-fA-F]{1,5}|[a-z]+);");
  private static final Map<String, String> ENTITIES =
      Map.of(
          "lt", "<", "gt", ">", "amp", "&", "quot", "\"", "apos", "'", "nbsp", " ", "le", "\u2264",
          "ge", "\u2265", "mdash", "\u2014", "ndash", "\u2013");

  /** Only these are removed, so that {@code List<String>} in running text stays. */
  private static final Pattern ELEMENT =
      Pattern.compile(
          "</?(?:a|b|i|em|strong|code|tt|pre|ul|ol|li|p|sub|sup|span|div|h[1-6]|dl|dt|dd|table|tr"
              + "|td|th|blockquote|var)(?:\\s[^<>]*=[^<>]*)?>");

  private Markup() {}

  /** Replaces inline tags by their text, with entities for what could be taken for markup. */
  static String protectInlineTags(String comment) {
    StringBuilder text = new StringBuilder();
    int at = 0;
    for (int start = comment.indexOf("{@"); start >= 0; start = comment.indexOf("{@", at)) {
      int end = closingBrace(comment, start);
      if (end < 0) {
        break;
      }
      text.append(comment, at, start).append(inline(comment.substring(start + 2, end)));
      at = end + 1;
    }
    return text.append(comment, at, comment.length()).toString();
  }

  static String toText(String html) {
    String marked =
        html.replace(LINE, "")
            .replaceAll("(?s)<!--.*?-->", "")
            .replaceAll("<[pP]>|\\n[ \\t\\r]*\\n|</[uo]l>", PARAGRAPH)
            .replaceAll("<br ?/?>|\\n[ \\t]*(?=- )", LINE)
            .replace("<li>", LINE + "- ");
    String plain =
        ELEMENT
            .matcher(marked)
            .replaceAll("")
            .replaceAll("\\s+", " ")
            .replaceAll(" ?\0 ?", "\n")
            .replaceAll("\n{3,}", "\n\n")
            .strip();
    return ENTITY
        .matcher(plain)
        .replaceAll(found -> Matcher.quoteReplacement(entity(found.group())));
  }

  private static String entity(String written) {
    String name = written.substring(1, written.length() - 1);
    if (name.startsWith("#x")) {
      return Character.toString(Integer.parseInt(name.substring(2), 16));
    }
    return name.startsWith("#")
        ? Character.toString(Integer.parseInt(name.substring(1)))
        : ENTITIES.getOrDefault(name, written);
  }

  private static String inline(String tag) {
    String[] parts = tag.split("\\s+", 2);
    String body = parts.length == 2 ? parts[1].strip() : "";
    return switch (parts[0]) {
      case "code", "literal", "snippet" ->
          body.replace("&", "&amp;").replace("<", "&lt;").replace("@", "&#64;");
      case "link", "linkplain", "value" -> link(body);
      case "return" -> "Returns " + protectInlineTags(body) + ".";
      default -> protectInlineTags(body);
    };
  }

  /** The label if there is one, else the reference as Java spells it. */
  private static String link(String body) {
    String[] parts = body.split("\\s+(?![^(]*\\))", 2);
    return parts.length == 2
        ? protectInlineTags(parts[1])
        : body.replaceFirst("^#", "").replace('#', '.');
  }

  private static int closingBrace(String comment, int open) {
    int depth = 0;
    for (int i = open; i < comment.length(); i++) {
      char c = comment.charAt(i);
      depth += c == '{' ? 1 : c == '}' ? -1 : 0;
      if (depth == 0) {
        return i;
      }
    }
    return -1;
  }
}
