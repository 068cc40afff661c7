package dev.tenon.internal;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Optional;
import java.util.stream.IntStream;

/** Matches the names that a model or a person wrote to the names that exist. */
public final class Names {
  private static final int LONGEST_COMPARED = 128;
  private static final int MOST_LISTED = 30;

  private Names() {}

  /** The name without case, {@code _}, {@code -} and spaces, unless those are all that it has. */
  public static String fold(String name) {
    StringBuilder folded = new StringBuilder(name.length());
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (!isSeparator(c)) {
        folded.append(Character.toLowerCase(c));
      }
    }
    return folded.isEmpty() ? name : folded.toString();
  }

  /** The name itself if it is known, else the only known name that folds the same way. */
  public static Optional<String> match(String name, Collection<String> known) {
    String[] names = known.toArray(new String[0]);
    int found = find(name, names);
    return found < 0 ? Optional.empty() : Optional.of(names[found]);
  }

  /**
   * The index of what {@link #match} gives, or -1. Allocates nothing: it runs for each property.
   */
  public static int find(String name, String[] known) {
    int found = indexOf(name, known);
    if (found >= 0) {
      return found;
    }
    for (int i = 0; i < known.length; i++) {
      if (alike(name, known[i])) {
        if (found >= 0) {
          return -1;
        }
        found = i;
      }
    }
    return found;
  }

  /** The index of exactly this name, or -1. */
  public static int indexOf(String name, String[] known) {
    for (int i = 0; i < known.length; i++) {
      if (known[i].equals(name)) {
        return i;
      }
    }
    return -1;
  }

  /** Whether the names fold the same way. */
  public static boolean alike(String one, String other) {
    int i = skipSeparators(one, 0);
    int j = skipSeparators(other, 0);
    if (i == one.length()) {
      return one.equals(other);
    }
    while (i < one.length() && j < other.length()) {
      if (Character.toLowerCase(one.charAt(i)) != Character.toLowerCase(other.charAt(j))) {
        return false;
      }
      i = skipSeparators(one, i + 1);
      j = skipSeparators(other, j + 1);
    }
    return i == one.length() && j == other.length();
  }

  /** The known name with the fewest edits from this one, if it is close enough to be meant. */
  public static Optional<String> nearest(String name, Collection<String> known) {
    if (name.length() > LONGEST_COMPARED) {
      return Optional.empty();
    }
    String folded = fold(name);
    String nearest = null;
    int fewest = Math.max(2, folded.length() / 2) + 1;
    for (String candidate : known) {
      int edits = edits(folded, fold(candidate));
      if (edits < fewest) {
        fewest = edits;
        nearest = candidate;
      }
    }
    return Optional.ofNullable(nearest);
  }

  /** A sentence that says there is no such thing, and names the nearest and the valid ones. */
  public static String unknown(String thing, String name, Collection<String> known) {
    return "There is no "
        + thing
        + " named "
        + Json.quote(Texts.shorten(name, 80))
        + "."
        + nearest(name, known).map(near -> " Did you mean " + near + "?").orElse("")
        + (known.isEmpty() ? "" : " Valid names: " + list(known) + ".");
  }

  /** The names with commas between them, cut short where there are very many. */
  public static String list(Collection<String> names) {
    String listed = names.stream().limit(MOST_LISTED).collect(joining(", "));
    int more = names.size() - MOST_LISTED;
    return more > 0 ? listed + " and " + more + " more" : listed;
  }

  private static int skipSeparators(String name, int from) {
    int at = from;
    while (at < name.length() && isSeparator(name.charAt(at))) {
      at++;
    }
    return at;
  }

  private static boolean isSeparator(char c) {
    return c == '_' || c == '-' || c == ' ';
  }

  private static int edits(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
