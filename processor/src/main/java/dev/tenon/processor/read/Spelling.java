package dev.tenon.processor.read;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a programmer meant. */
final class Spelling {
  private Spelling() {}

  /** The known name with the fewest edits from this one. */
  static Optional<String> nearest(String name, Collection<String> known) {
    return known.stream().min(Comparator.comparing(other -> distance(name, other)));
  }

  private static int distance(String name, String other) {
    int[] row = IntStream.rangeClosed(0, other.length()).toArray();
    for (int i = 0; i < name.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < other.length(); j++) {
        int replaced = diagonal + (name.charAt(i) == other.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
      }
    }
    return row[other.length()];
  }
}
