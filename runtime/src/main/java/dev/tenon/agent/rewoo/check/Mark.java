package dev.tenon.agent.rewoo.check;

import dev.tenon.tool.Influence;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where a value of a plan came from. A part of a value has the mark of the whole.
 *
 * @param untrusted where untrusted text in it was read
 * @param results all the results that went into it, trusted or not
 */
public record Mark(Set<Origin> untrusted, Set<Origin> results) {
  /** The mark of what the planner wrote. */
  public static final Mark NONE = new Mark(Set.of(), Set.of());

  /** A tool, and the step that called it. The step is empty for an earlier turn. */
  public record Origin(String tool, String step) {}

  /** The mark of one step's own result, which holds text from these untrusted sources. */
  public static Mark of(String tool, String step, Collection<String> sources) {
    Set<Origin> untrusted = new LinkedHashSet<>();
    sources.forEach(source -> untrusted.add(new Origin(source, step)));
    return new Mark(untrusted, union(Set.of(new Origin(tool, step)), untrusted));
  }

  /** The mark of a value that is made from this one and the other. */
  public Mark and(Mark other) {
    return new Mark(union(untrusted, other.untrusted), union(results, other.results));
  }

  /** Whether no untrusted text went into the value. */
  public boolean isTrusted() {
    return untrusted.isEmpty();
  }

  /** The names of the untrusted sources. */
  public List<String> sources() {
    return untrusted.stream().map(Origin::tool).distinct().toList();
  }

  Stream<Influence> on(Influence.Kind kind, String parameter) {
    return untrusted.stream().map(from -> new Influence(kind, parameter, from.tool, from.step));
  }

  /** To follow a link, or to go from page to page, puts nothing together that was apart. */
  boolean joinsResultsFor(String tool) {
    return results.size() > 1 && results.stream().anyMatch(from -> !from.tool.equals(tool));
  }

  private static Set<Origin> union(Set<Origin> some, Set<Origin> more) {
    if (some.isEmpty() || more.isEmpty()) {
      return some.isEmpty() ? more : some;
    }
    Set<Origin> all = new LinkedHashSet<>(some);
    all.addAll(more);
    return all;
  }
}
