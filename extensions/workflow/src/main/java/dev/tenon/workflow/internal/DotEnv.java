package dev.tenon.workflow.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@code .env} file by the rules of python-dotenv, which such files are written for.
 * dotenv-java 3.2.0 will not do: it skips {@code export A=1}, keeps the quotes of {@code 'x'}, cuts
 * {@code a#b} short and expands no {@code ${OTHER}}, all without a word.
 */
public final class DotEnv {
  private static final int MAX_BYTES = 1 << 20;
  private static final Pattern IGNORED = Pattern.compile("\\h*+(?:#[^\n]*+)?(?:\n|\\z)");
  private static final Pattern ENTRY =
      Pattern.compile(
          "\\h*+(?:export\\h++)?(?<name>[\\w.-]++)\\h*+="
              + "(?:\\h*+'(?<single>[^']*+)'"
              + "|\\h*+\"(?<double>(?:[^\"\\\\]++|\\\\.)*+)\""
              + "|(?!\\h*+['\"])(?<bare>[^\n]*+))"
              + IGNORED.pattern(),
          Pattern.DOTALL);
  private static final Pattern COMMENT = Pattern.compile("\\h#.*");
  private static final Pattern OUTER_SPACE = Pattern.compile("^\\h++|(?<!\\h)\\h++$");
  private static final Pattern ESCAPE = Pattern.compile("\\\\([nrt\"\\\\])");

  private DotEnv() {}

  /**
   * The environment, and for what it lacks, the file. A missing file adds nothing.
   *
   * @param warnings is told of each line that is left out. It never gets the line's text.
   * @throws IllegalArgumentException if the file is there, and cannot be read
   */
  public static Function<String, @Nullable String> beneath(
      Function<String, @Nullable String> environment, Path file, Consumer<String> warnings) {
    // Python users often have a virtual environment in a folder of this name.
    if (!Files.exists(file) || Files.isDirectory(file)) {
      return environment;
    }
    Map<String, String> values = new HashMap<>();
    Function<String, @Nullable String> both =
        name -> {
          String set = environment.apply(name);
          return set == null || set.isEmpty() ? values.getOrDefault(name, set) : set;
        };
    String text = TextFiles.read(file, MAX_BYTES);
    Matcher entry = ENTRY.matcher(text);
    Matcher ignored = IGNORED.matcher(text);
    int line = 1;
    for (int at = 0; at < text.length(); ) {
      int end;
      if (ignored.region(at, text.length()).lookingAt()) {
        end = ignored.end();
      } else if (entry.region(at, text.length()).lookingAt()) {
        values.put(entry.group("name"), valueOf(entry, both));
        end = entry.end();
      } else {
        warnings.accept(file + ":" + line + ": left out, since it is not NAME=value.");
        int lineEnd = text.indexOf('\n', at);
        end = lineEnd < 0 ? text.length() : lineEnd + 1;
      }
      line += (int) text.substring(at, end).chars().filter(c -> c == '\n').count();
      at = end;
    }
    return both;
  }

  private static String valueOf(Matcher entry, Function<String, @Nullable String> environment) {
    if (entry.group("single") != null) {
      return entry.group("single");
    }
    String value =
        entry.group("double") != null
            ? ESCAPE.matcher(entry.group("double")).replaceAll(found -> unescaped(found.group(1)))
            : OUTER_SPACE
                .matcher(COMMENT.matcher(entry.group("bare")).replaceFirst(""))
                .replaceAll("");
    return Variable.expandAll(value, environment);
  }

  private static String unescaped(String letter) {
    return Matcher.quoteReplacement(("\\" + letter).translateEscapes());
  }
}
