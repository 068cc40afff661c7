package dev.tenon.tests.binding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Counts the cases of a property, and keeps its shortest failure for each tool and kind. */
final class Findings {
  private final Map<String, Integer> counts = new TreeMap<>();
  private final Map<String, String> failures = new LinkedHashMap<>();

  void count(String kind) {
    counts.merge(kind, 1, Integer::sum);
  }

  void fail(Object tool, String kind, Object details) {
    failures.merge(
        tool + ": " + kind,
        shortened(details.toString()),
        (one, other) -> one.length() <= other.length() ? one : other);
  }

  int countOf(String kind) {
    return counts.getOrDefault(kind, 0);
  }

  void assertNoFailure() {
    System.out.println("Seed " + GeneratedTools.SEED + ": " + counts);
    assertThat(
            failures.entrySet().stream()
                .map(one -> "\n" + one.getKey() + "\n    " + one.getValue())
                .limit(40))
        .as("failures with seed %s", GeneratedTools.SEED)
        .isEmpty();
  }

  private static String shortened(String text) {
    return text.length() > 600 ? text.substring(0, 600) + "..." : text;
  }
}
