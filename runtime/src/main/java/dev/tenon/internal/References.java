package dev.tenon.internal;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the references to media in a text. A file's {@code toString} is its reference. */
public final class References {
  private static final Pattern START = Pattern.compile("media:[a-z]+/[a-z0-9]+/[0-9a-f]{24}");

  private References() {}

  /** The text, then a line for each file that it does not refer to. */
  public static String addedTo(String text, Collection<?> files) {
    StringBuilder all = new StringBuilder(text);
    for (Object file : files) {
      if (all.indexOf(file.toString()) < 0) {
        all.append(all.isEmpty() ? "" : "\n").append(file);
      }
    }
    return all.toString();
  }

  /** Each reference in the text up to its name, where nothing marks the end. */
  public static Set<String> startsIn(String text) {
    Set<String> starts = new LinkedHashSet<>();
    for (Matcher found = START.matcher(text); found.find(); ) {
      starts.add(found.group());
    }
    return starts;
  }
}
