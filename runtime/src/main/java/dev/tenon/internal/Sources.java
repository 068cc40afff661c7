package dev.tenon.internal;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The mark on untrusted text: the names of where it came from, each once, in the order met. */
public final class Sources {
  private Sources() {}

  public static List<String> union(List<String> known, Collection<String> more) {
    return known.containsAll(more)
        ? known
        : List.copyOf(Stream.concat(known.stream(), more.stream()).distinct().toList());
  }
}
