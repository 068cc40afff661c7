package dev.tenon.agent.internal.run;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Gives out the paths below one run or step, each once. */
final class StepPaths {
  private final String base;
  private final Map<String, Integer> counts = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  StepPaths(String base) {
    this.base = base;
  }

  /** The name with its count so far, as in {@code plan-2}. */
  synchronized String next(String name) {
    return numbered(base + "/" + legal(name));
  }

  /** The name as it is under another step, unless that path has been given out. */
  synchronized String under(String parent, String name) {
    String path = parent + "/" + legal(name);
    return taken.add(path) ? path : numbered(path);
  }

  /** Whether both steps are named by numbers, under the same step. */
  static boolean areItemsOfOneList(String one, String other) {
    String list = one.replaceFirst("/\\d+$", "/");
    return list.endsWith("/") && list.equals(other.replaceFirst("/\\d+$", "/"));
  }

  private String numbered(String stem) {
    String path;
    do {
      path = stem + "-" + counts.merge(stem, 1, Integer::sum);
    } while (!taken.add(path));
    return path;
  }

  // A name may come from a model.
  private static String legal(String name) {
    StringBuilder legal = new StringBuilder();
    for (int i = 0; i < Math.min(name.length(), 64); i++) {
      char c = name.charAt(i);
      legal.append(c == '-' || (c < 128 && Character.isLetterOrDigit(c)) ? c : '_');
    }
    return legal.isEmpty() ? "step" : legal.toString();
  }
}
