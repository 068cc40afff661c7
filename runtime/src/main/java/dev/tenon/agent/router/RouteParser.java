package dev.tenon.agent.router;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.Names;
import dev.tenon.internal.ThinkBlocks;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the branches that a reply names. It is a choice only if there is exactly one. */
final class RouteParser {
  private static final Pattern DENIAL =
      Pattern.compile(
          "\\b(?:not|no|none|neither|nor|never|cannot)\\b|n['\\u2019]t\\b",
          Pattern.CASE_INSENSITIVE);

  private RouteParser() {}

  static List<String> namedIn(String reply, List<String> names) {
    ThinkBlocks.Split split = ThinkBlocks.split(reply);
    if (split.visible().isEmpty()) {
      return Names.match(split.hidden(), names).stream().toList();
    }
    JsonNode branch = LooseJson.firstTree(split.visible()).get("branch");
    String text = branch == null ? split.visible() : Json.display(branch);
    return Names.match(text, names).map(List::of).orElseGet(() -> mentioned(text, names));
  }

  /** Whole names only, the longest first, so that math_advanced does not also name math. */
  private static List<String> mentioned(String text, List<String> names) {
    Set<String> found = new HashSet<>();
    String rest = text;
    for (String name :
        names.stream().sorted(Comparator.comparingInt(other -> -other.length())).toList()) {
      String words = name.replaceAll("[_-]+", "[ _-]++");
      Matcher mention =
          Pattern.compile("(?<![\\w-])" + words + "(?![\\w-])", Pattern.CASE_INSENSITIVE)
              .matcher(rest);
      if (mention.find()) {
        found.add(name);
        rest = mention.replaceAll("*");
      }
    }
    // "Not billing" names one branch, and chooses none.
    boolean denied = found.size() == 1 && DENIAL.matcher(rest).find();
    return denied ? List.of() : names.stream().filter(found::contains).toList();
  }
}
