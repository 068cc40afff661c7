package dev.tenon.tool.json;

import dev.tenon.internal.Names;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells apart the variants of a union that has no tag among their properties. */
public final class Variants {
  private Variants() {}

  /** Which tag the object's one property is, or -1. What it holds then stands in its place. */
  public static int unwrap(Value value, String... tags) {
    if (value.structure() instanceof Members members && members.size() == 1) {
      int found = Names.find(members.name(0), tags);
      if (found >= 0) {
        value.raw = value.faults.isPending(members.value(0)) ? Token.SKIPPED : members.value(0);
        return found;
      }
    }
    value.mismatch("an object with just one of the properties " + Names.list(List.of(tags)));
    return -1;
  }

  /** Which variant has all of the object's properties and the fewest others, or -1. */
  public static int deduce(Value value, String[]... variants) {
    if (value.structure() instanceof Members members) {
      List<Integer> fitting =
          IntStream.range(0, variants.length)
              .filter(i -> hasAll(variants[i], members))
              .boxed()
              .toList();
      List<Integer> exact =
          fitting.stream().filter(i -> variants[i].length == members.size()).toList();
      if (fitting.size() == 1 || exact.size() == 1) {
        return (fitting.size() == 1 ? fitting : exact).get(0);
      }
    }
    List<String> forms =
        Stream.of(variants).map(names -> "{" + String.join(", ", names) + "}").toList();
    value.mismatch("an object with the properties of just one of " + Names.list(forms));
    return -1;
  }

  private static boolean hasAll(String[] names, Members members) {
    return IntStream.range(0, members.size())
        .allMatch(i -> Names.find(members.name(i), names) >= 0);
  }
}
