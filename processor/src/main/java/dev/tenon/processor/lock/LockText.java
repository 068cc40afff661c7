package dev.tenon.processor.lock;

import static java.util.stream.Collectors.joining;

import dev.tenon.processor.model.JsonText;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The text of a lock file: JSON with sorted names and one fact to a line, so that it diffs well.
 */
final class LockText {
  private static final BigDecimal FORMAT = BigDecimal.ONE;
  private static final int DEEPEST = 500;

  /** The keys of these are the user's names, and not keywords. */
  private static final Set<String> NAMED = Set.of("properties", "$defs");

  private LockText() {}

  /** Takes the tools' contracts by their names, and those by their type's. */
  static String write(Map<String, Map<?, ?>> toolsets) {
    Map<String, Object> file = new LinkedHashMap<>();
    file.put("format", FORMAT);
    file.put("toolsets", toolsets);
    return indented(file, "") + "\n";
  }

  /**
   * Reads what {@link #write} wrote.
   *
   * @throws IllegalArgumentException with what is wrong with the text
   */
  static Map<String, Map<?, ?>> read(String text) {
    if (!(JsonText.read(text, DEEPEST) instanceof Map<?, ?> file)
        || !(file.get("format") instanceof BigDecimal format)
        || !(file.get("toolsets") instanceof Map<?, ?> listed)) {
      throw new IllegalArgumentException("it lacks \"format\" or \"toolsets\"");
    } else if (format.compareTo(FORMAT) != 0) {
      throw new IllegalArgumentException(
          "it has format " + format + ", and this release reads format " + FORMAT);
    }
    Map<String, Map<?, ?>> toolsets = new TreeMap<>();
    listed.forEach(
        (type, value) -> {
          if (!(value instanceof Map<?, ?> tools)
              || !tools.values().stream().allMatch(LockText::isContract)) {
            throw new IllegalArgumentException(
                "a tool of " + type + " lacks \"settings\", \"input\" or \"output\"");
          }
          toolsets.put(type.toString(), tools);
        });
    return toolsets;
  }

  /** Contracts as they would be read from the file, and with no descriptions, which bind nobody. */
  static Map<?, ?> asStored(Map<String, Object> contracts) {
    return (Map<?, ?>) stored(JsonText.read(JsonText.write(contracts), DEEPEST), true);
  }

  private static Object stored(Object value, boolean hasNames) {
    if (value instanceof List<?> list) {
      return list.stream().map(item -> stored(item, false)).toList();
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, Object> kept = new TreeMap<>();
      map.forEach(
          (key, part) -> {
            if (hasNames) {
              kept.put(key, stored(part, false));
            } else if (key.equals("required") || key.equals("enum")) {
              kept.put(
                  key,
                  ((List<?>) part).stream().sorted(Comparator.comparing(JsonText::write)).toList());
            } else if (!key.equals("description")) {
              kept.put(
                  key, key.equals("default") ? part : stored(part, NAMED.contains(key.toString())));
            }
          });
      return kept;
    }
    return value;
  }

  private static boolean isContract(Object value) {
    return value instanceof Map<?, ?> tool
        && tool.get("settings") instanceof List
        && tool.get("input") instanceof Map
        && tool.get("output") instanceof Map;
  }

  private static String indented(Object value, String margin) {
    String inner = margin + "  ";
    String compact = isFlat(value) ? JsonText.write(value) : "";
    if (!compact.isEmpty()
        && (compact.length() <= 80 || !(value instanceof List || value instanceof Map))) {
      return compact;
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(one -> inner + JsonText.write(one.getKey()) + ": " + indented(one.getValue(), inner))
          .collect(joining(",\n", "{\n", "\n" + margin + "}"));
    }
    return ((List<?>) value)
        .stream()
            .map(item -> inner + indented(item, inner))
            .collect(joining(",\n", "[\n", "\n" + margin + "]"));
  }

  /** Whether there is no object inside it. */
  private static boolean isFlat(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.values().stream().allMatch(part -> !(part instanceof Map) && isFlat(part));
    }
    return !(value instanceof List<?> list) || list.stream().noneMatch(Map.class::isInstance);
  }
}
