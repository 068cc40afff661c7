package dev.tenon.internal;

import static java.util.Comparator.comparingInt;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the references to media in a text. A file's {@code toString} is its reference. */
public final class References {
  private static final String START = "media:";
  private static final String LIST = "Attached (a tool is given a file by its reference):";

  private References() {}

  /** An input, then a list of the files that it does not refer to. */
  public static String listedAfter(String input, List<?> files) {
    List<?> missing = missingFrom(input, files);
    return missing.isEmpty() ? input : Texts.paragraphs(input, addedTo(LIST, missing));
  }

  /** The words before such a list, if there are any. */
  public static String withoutList(String input) {
    int start = input.lastIndexOf("\n\n" + LIST);
    return start < 0 ? input : input.substring(0, start);
  }

  /** Those of the files that the text refers to, in its order. */
  public static <T> List<T> in(String text, Collection<? extends T> files) {
    if (files.isEmpty()) {
      return List.of();
    }
    Set<T> found = new LinkedHashSet<>();
    for (int at = text.indexOf(START); at >= 0; at = text.indexOf(START, at + 1)) {
      int start = at;
      // Nothing marks the end of a name, and the same bytes may go by several.
      files.stream()
          .filter(file -> text.startsWith(file.toString(), start))
          .max(comparingInt(file -> file.toString().length()))
          .ifPresent(found::add);
    }
    return List.copyOf(found);
  }

  private static <T> List<T> missingFrom(String text, List<T> files) {
    List<T> found = in(text, files);
    return files.isEmpty() ? files : files.stream().filter(file -> !found.contains(file)).toList();
  }

  /** The text, then a line for each file that it does not refer to. */
  public static String addedTo(String text, List<?> files) {
    if (files.isEmpty()) {
      return text;
    }
    StringBuilder all = new StringBuilder(text);
    missingFrom(text, files).forEach(file -> all.append(all.isEmpty() ? "" : "\n").append(file));
    return all.toString();
  }
}
