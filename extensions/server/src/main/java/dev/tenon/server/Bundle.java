package dev.tenon.server;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A module of the page and all that it imports, as one script, since a page in a file cannot
 * import. It knows the forms that those modules use: named imports and exports, with no cycle.
 */
final class Bundle {
  private static final Pattern IMPORT =
      Pattern.compile("(?m)^import (\\{[^}]*}) from \"\\./([\\w.-]+)\";$");
  private static final Pattern EXPORT =
      Pattern.compile("(?m)^export ((?:async )?(?:function\\*?|class|const) (\\w+))");

  private final StringBuilder script = new StringBuilder("const modules = {};\n");
  private final Set<String> added = new HashSet<>();

  private Bundle() {}

  static String of(String module) {
    Bundle bundle = new Bundle();
    bundle.add(module);
    return bundle.script.toString();
  }

  private void add(String module) {
    if (!added.add(module)) {
      return;
    }
    String source = Page.text(module);
    IMPORT.matcher(source).results().forEach(one -> add(one.group(2)));
    String linked =
        IMPORT
            .matcher(source)
            .replaceAll(
                one ->
                    "const "
                        + Matcher.quoteReplacement(one.group(1).replace(" as ", ": "))
                        + " = modules[\"$2\"];");
    String exports =
        EXPORT.matcher(source).results().map(one -> one.group(2)).collect(joining(", "));
    script.append(
        "modules[\"%s\"] = (() => {\n%s\nreturn { %s };\n})();\n"
            .formatted(module, EXPORT.matcher(linked).replaceAll("$1"), exports));
  }
}
