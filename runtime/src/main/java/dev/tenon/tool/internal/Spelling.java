package dev.tenon.tool.internal;

/** Matches names as {@code Names.match} does, but allocates nothing: it runs for every property. */
final class Spelling {
  private Spelling() {}

  /** The index of the name, else of the only one that is alike, else -1. */
  static int find(String name, String[] known) {
    int exact = indexOf(name, known);
    if (exact >= 0) {
      return exact;
    }
    int found = -1;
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

  static int indexOf(String name, String[] known) {
    for (int i = 0; i < known.length; i++) {
      if (known[i].equals(name)) {
        return i;
      }
    }
    return -1;
  }

  /** Whether the names differ at most in case, {@code _}, {@code -} and spaces. */
  static boolean alike(String one, String other) {
    int i = skipSeparators(one, 0);
    int j = skipSeparators(other, 0);
    while (i < one.length() && j < other.length()) {
      if (Character.toLowerCase(one.charAt(i)) != Character.toLowerCase(other.charAt(j))) {
        return false;
      }
      i = skipSeparators(one, i + 1);
      j = skipSeparators(other, j + 1);
    }
    return i == one.length() && j == other.length();
  }

  private static int skipSeparators(String name, int from) {
    int at = from;
    while (at < name.length() && "_- ".indexOf(name.charAt(at)) >= 0) {
      at++;
    }
    return at;
  }
}
