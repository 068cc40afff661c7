package dev.tenon.agent.rewoo;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A step's result or a part of it, such as {@code #E1.items[0].price}.
 *
 * @param path property names, and indexes in their brackets
 */
record Reference(String id, List<String> path) {

  private static final Pattern INDEX = Pattern.compile("\\[\\d{1,9}]");

  static boolean isIndex(String segment) {
    return INDEX.matcher(segment).matches();
  }

  /** The part of the step's result that is meant, or a missing node. */
  JsonNode in(JsonNode result) {
    JsonNode part = result;
    for (String segment : path) {
      part =
          isIndex(segment)
              ? part.path(Integer.parseInt(segment, 1, segment.length() - 1, 10))
              : part.path(segment);
    }
    return part;
  }

  Reference upTo(int segments) {
    return new Reference(id, path.subList(0, segments));
  }

  @Override
  public String toString() {
    return "#" + id + spell(path);
  }

  static String spell(List<String> path) {
    return path.stream()
        .map(segment -> isIndex(segment) ? segment : "." + segment)
        .collect(joining());
  }
}
