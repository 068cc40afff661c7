package dev.tenon.tool.json;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the rarer kinds of {@code @JsonInclude} leave out of a result. */
public final class Inclusion {
  private static final Set<Object> ZEROS = Set.of(false, '\0', (byte) 0, (short) 0, 0, 0L, 0f, 0d);

  private Inclusion() {}

  /** Whether a value is empty, or what a primitive of its kind starts as. */
  public static boolean isDefault(@Nullable Object value) {
    return Output.isEmpty(value) || ZEROS.contains(value);
  }

  /** The entries whose values pass a rule of {@code @JsonInclude}, but for those that are named. */
  public static <K, V> Map<K, V> entries(Map<K, V> map, String rule, String... ignored) {
    Map<K, V> kept = new LinkedHashMap<>();
    map.forEach(
        (key, value) -> {
          if (!leavesOut(rule, value) && !List.of(ignored).contains(String.valueOf(key))) {
            kept.put(key, value);
          }
        });
    return kept;
  }

  private static boolean leavesOut(String rule, @Nullable Object value) {
    return switch (rule) {
      case "NON_NULL" -> value == null;
      case "NON_ABSENT" -> Output.isAbsent(value);
      case "NON_EMPTY" -> Output.isEmpty(value);
      case "NON_DEFAULT" -> isDefault(value);
      default -> false;
    };
  }
}
