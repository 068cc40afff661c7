package dev.tenon.mcp.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.internal.Texts;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;

/** Gives a server's tools names that every provider takes. */
final class ToolNames {
  static final int LONGEST_PREFIX = 48;
  private static final int LONGEST = 64;

  private ToolNames() {}

  /**
   * The new name for each. A legal name is kept, and the order of the list changes no name. Those
   * given earlier stay, so that a rule for a name never passes to another tool.
   */
  static Map<String, String> of(
      Collection<String> names, String prefix, Map<String, String> earlier) {
    int room = LONGEST - prefix.length();
    Map<String, String> chosen = new HashMap<>(earlier);
    Set<String> taken = new HashSet<>();
    earlier.values().forEach(name -> taken.add(name.substring(prefix.length())));
    for (String name : names) {
      boolean fits = name.length() <= room && legal(name).equals(name);
      if (fits && !chosen.containsKey(name) && taken.add(name)) {
        chosen.put(name, prefix + name);
      }
    }
    for (String name : names.stream().filter(it -> !chosen.containsKey(it)).sorted().toList()) {
      String candidate = legal(name);
      for (int salt = 0; candidate.length() > room || !taken.add(candidate); salt++) {
        candidate = Texts.head(legal(name), room - 9) + "_" + digest(name, salt);
      }
      chosen.put(name, prefix + candidate);
    }
    return chosen;
  }

  private static String legal(String name) {
    String plain = name.replaceAll("[^\\w-]", "_");
    return plain.matches("[A-Za-z_].*") ? plain : "_" + plain;
  }

  private static String digest(String name, int salt) {
    CRC32 sum = new CRC32();
    sum.update((salt + name).getBytes(UTF_8));
    return String.format("%08x", sum.getValue());
  }
}
