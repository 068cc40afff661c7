package dev.tenon.workflow.internal.config;

import static java.util.stream.Collectors.toSet;

import dev.tenon.internal.Credentials;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What is taken for a secret in a workflow file, so that copies of it can be shared. */
public final class Secrets {
  public static final String MASK = "***";

  // A dataset's question_key and its like name columns.
  private static final String NAMES =
      "(?:api|access|subscription|private|secret)key|(?<!question|answer|id|trajectory)[_-]key"
          + "|secret|passw(?:or)?d|passphrase|pwd|authorization|token|credentials?|cookie"
          + "|(?<![a-z])(?:pass|pw|auth|pat)";
  private static final Pattern KEY = Pattern.compile("(?i).*(headers|" + NAMES + ")");
  private static final Pattern URL_PASSWORD = Pattern.compile("(?<=://)[^/@\\s]++@");
  private static final Pattern URL_PARAMETER =
      Pattern.compile(
          "(?i)([?&][\\w-]{0,40}(?:key|sig|auth|" + NAMES + ")=)(?!\\$\\{\\w++})[^&#\\s\"',]++");
  private static final Pattern SECRET_NAME = Pattern.compile("(?i).*(key|" + NAMES + ")");
  private static final Pattern SECRET_VARIABLE =
      Pattern.compile("(?i)(?!PWD$).*(key|" + NAMES + ")([_\\d].*)?");
  // First a header in one quoted string, as a command takes it. Then an entry of a map.
  private static final Pattern KEY_AND_VALUE =
      Pattern.compile(
          "(?i)([\"'])([\\w-]{0,40}(?:"
              + NAMES
              + "):)(?:(?!\\1)[^\\n])*+\\1|((?:"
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

  /** Whether a variable's value is to be masked wherever it stands. */
  public static boolean isSecretVariable(String name, String value) {
    return value.length() >= SHORTEST_SOUGHT && SECRET_VARIABLE.matcher(name).matches();
  }

  /** One value of the file, without the credentials of its addresses and connection strings. */
  public static String maskUrls(String value) {
    return Credentials.masked(maskUrlsAmong(value));
  }

  /** This leaves the quotes, commas and variables of a file's text alone. */
  private static String maskUrlsAmong(String text) {
    String masked = URL_PASSWORD.matcher(text).replaceAll(MASK + "@");
    return URL_PARAMETER.matcher(masked).replaceAll("$1" + MASK);
  }

  /** The text without these values. The longest go first, since one may hold another. */
  public static String maskValues(String text, Set<String> values) {
    for (String value :
        values.stream().sorted(Comparator.comparing(String::length).reversed()).toList()) {
      text = text.replace(value, MASK);
    }
    return text;
  }

  /** A file's text with its layout and comments, which may hold a key too. */
  public static String maskFile(String name, String text) {
    Problems ignored = new Problems();
    Set<String> values = new HashSet<>();
    Node file = new YamlReader(name, new MaskedText(text, unset -> null, ignored), ignored).read();
    collect(file, false, values);
    for (String value : valuesIn(file).toList()) {
      text = text.replace(value, Credentials.masked(value));
    }
    return maskValues(maskUrlsAmong(maskEntries(text, file)), values);
  }

  private static String maskEntries(String text, Node file) {
    // A branch may well be named reset_password, and its examples are no secret.
    Set<Integer> branchLines = linesOfExampleLists(file).collect(toSet());
    return KEY_AND_VALUE
        .matcher(text)
        .replaceAll(
            found -> {
              if (found.group(1) != null) {
                return "$1$2 " + MASK + "$1";
              }
              boolean isExamples =
                  text.startsWith("[", found.end(3))
                      && branchLines.contains(
                          (int) text.substring(0, found.end(3)).lines().count());
              return isExamples ? "$0" : "$3\"" + MASK + "\"";
            });
  }

  private static Stream<Integer> linesOfExampleLists(Node node) {
    if (!(node instanceof Node.Table table)) {
      return Stream.empty();
    }
    return table.entries().entrySet().stream()
        .flatMap(
            entry ->
                table.hasExamplesUnder(entry.getKey())
                        && entry.getValue().value() instanceof Node.Table examples
                    ? examples.entries().values().stream().map(list -> list.place().line())
                    : linesOfExampleLists(entry.getValue().value()));
  }

  private static Stream<String> valuesIn(Node node) {
    if (node instanceof Node.Table table) {
      return table.entries().values().stream().flatMap(entry -> valuesIn(entry.value()));
    } else if (node instanceof Node.Items list) {
      return list.items().stream().flatMap(Secrets::valuesIn);
    }
    return node instanceof Node.Scalar scalar ? Stream.of(scalar.text()) : Stream.empty();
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
      collectItems(list, secret, values);
    } else if (secret && node instanceof Node.Scalar scalar) {
      // Word by word, since the file may fold a value over lines or have a variable inside it.
      Pattern.compile("\\s+")
          .splitAsStream(scalar.text())
          .filter(word -> word.length() >= SHORTEST_SOUGHT)
          .forEach(values::add);
    }
  }

  /** A command's arguments may hold {@code --api-key=value}, as one item or two. */
  private static void collectItems(Node.Items list, boolean secret, Set<String> values) {
    boolean afterFlag = false;
    for (Node item : list.items()) {
      collect(item, secret || afterFlag, values);
      String[] parts = (item instanceof Node.Scalar word ? word.text() : "").split("=", 2);
      boolean isFlag = parts[0].startsWith("-") && SECRET_NAME.matcher(parts[0]).matches();
      if (isFlag && parts.length == 2 && parts[1].length() >= SHORTEST_SOUGHT) {
        values.add(parts[1]);
      }
      afterFlag = isFlag && parts.length == 1;
    }
  }
}
