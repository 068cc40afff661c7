package dev.tenon.acceptance.manual;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The Java blocks of a page, and how they are put into the source files that give them context.
 *
 * <pre>
 * // example 2                the page's second block goes here
 * // example 2.1              its first part; a blank line before an unindented one ends a part
 * //   ... -> return 0;       the body that the page leaves out
 * //   port(80) -> port(0)    a change in order to run it; it is also compiled as written
 * </pre>
 */
final class PageExamples {
  private static final Pattern MARKER =
      Pattern.compile("// example (\\d+)(?:\\.(\\d+))?\\R((?: *//   .+ -> .*\\R)*)");
  private static final Pattern CHANGE = Pattern.compile("//   (.+?) -> (.*)");
  private static final String LEFT_OUT = "...";

  private final List<List<String>> blocks;
  private final Set<String> used = new HashSet<>();

  PageExamples(List<String> blocks) {
    this.blocks = blocks.stream().map(block -> List.of(block.split("\n\n(?=\\S)"))).toList();
  }

  String asWritten(String context) {
    return fill(context, false);
  }

  String asRun(String context) {
    return fill(context, true);
  }

  /** The parts that no context has asked for, each with its number. */
  List<String> unused() {
    List<String> unused = new ArrayList<>();
    for (int block = 1; block <= blocks.size(); block++) {
      for (int part = 1; part <= blocks.get(block - 1).size(); part++) {
        if (!used.contains(block + "." + part)) {
          unused.add(
              "example %d.%d: %s".formatted(block, part, blocks.get(block - 1).get(part - 1)));
        }
      }
    }
    return unused;
  }

  private String fill(String context, boolean toRun) {
    return MARKER
        .matcher(context)
        .replaceAll(marker -> Matcher.quoteReplacement(text(marker, toRun)));
  }

  private String text(MatchResult marker, boolean toRun) {
    String text = take(Integer.parseInt(marker.group(1)), marker.group(2));
    for (MatchResult change : CHANGE.matcher(marker.group(3)).results().toList()) {
      String old = change.group(1);
      if (toRun || old.equals(LEFT_OUT)) {
        if (!text.contains(old)) {
          throw new AssertionError("There is no \"%s\" to change in:\n%s".formatted(old, text));
        }
        text = text.replace(old, change.group(2));
      }
    }
    return text + "\n";
  }

  private String take(int block, String onlyPart) {
    List<String> parts = block <= blocks.size() ? blocks.get(block - 1) : List.of();
    List<String> taken = new ArrayList<>();
    for (int part = 1; part <= parts.size(); part++) {
      if (onlyPart == null || Integer.parseInt(onlyPart) == part) {
        used.add(block + "." + part);
        taken.add(parts.get(part - 1));
      }
    }
    if (taken.isEmpty()) {
      throw new AssertionError(
          "The page has no example " + block + (onlyPart == null ? "" : "." + onlyPart));
    }
    return String.join("\n\n", taken);
  }
}
