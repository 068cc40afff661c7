package dev.tenon.workflow.internal.config;

import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What is taken for a secret in a workflow file, so that copies of it can be shared. */
public final class Secrets {
  public static final String MASK = "***";

  private static final String NAMES =
      "(?:api|access|subscription)[_-]?key|secret|password|authorization|token|credentials";
  private static final Pattern KEY = Pattern.compile("(?i).*(headers|" + NAMES + ")");
  private static final Pattern URL_PASSWORD = Pattern.compile("(?<=://)[^/@\\s]++@");
  private static final Pattern KEY_AND_VALUE =
      Pattern.compile(
          "(?i)((?:"
              + NAMES
              + ")[\"']?[ \\t]*+:[ \\t]*+)(?![\"']?\\$\\{\\w++})"
              + "(?:\"[^\"\\n]*+\"|'[^'\\n]*+'|(?:\\$\\{[^}\\n]*+}|[^\\n,}])++)");
  // Masking a value such as 1 or true wherever it stands would spoil the copy.
  private static final int SHORTEST_SOUGHT = 6;

  private Secrets() {}

  /**
   * Whether all that is under the key is secret. A function or model may have any name, so only
   * headers and a command's variables hide more than a single value.
   */
  public static boolean areUnder(String key, boolean singleValue, boolean besideCommand) {
    return (singleValue && KEY.matcher(key).matches())
        || key.endsWith("headers")
        || (besideCommand && key.equals("env"));
  }

  public static String maskUrls(String text) {
    return URL_PASSWORD.matcher(text).replaceAll(MASK + "@");
  }

  /** A file's text with its layout and comments, which may hold a key too. */
  public static String maskFile(String name, String text) {
    Problems ignored = new Problems();
    Set<String> values = new HashSet<>();
    collect(
        new YamlReader(name, new MaskedText(text, unset -> null, ignored), ignored).read(),
        false,
        values);
    String masked = maskUrls(KEY_AND_VALUE.matcher(text).replaceAll("$1\"" + MASK + "\""));
    for (String value :
        values.stream().sorted(Comparator.comparing(String::length).reversed()).toList()) {
      masked = masked.replace(value, MASK);
    }
    return masked;
  }

  private static void collect(Node node, boolean secret, Set<String> values) {
    if (node instanceof Node.Table table) {
      boolean command = table.entries().containsKey("command");
      table
          .entries()
          .forEach(
              (key, entry) -> {
                boolean single = entry.value() instanceof Node.Scalar;
                collect(entry.value(), secret || areUnder(key, single, command), values);
              });
    } else if (node instanceof Node.Items list) {
      list.items().forEach(item -> collect(item, secret, values));
    } else if (secret && node instanceof Node.Scalar scalar) {
      // Word by word, since the file may fold a value over lines or have a variable inside it.
      Pattern.compile("\\s+")
          .splitAsStream(scalar.text())
          .filter(word -> word.length() >= SHORTEST_SOUGHT)
          .forEach(values::add);
    }
  }
}
