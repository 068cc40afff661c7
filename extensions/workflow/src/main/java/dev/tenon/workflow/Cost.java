package dev.tenon.workflow;

import java.util.List;

/**
 * The most model calls and tool calls that a function may make. A file limits each agent by itself,
 * but a run's limits also count its nested agents, so a parent's have to leave room for theirs.
 */
record Cost(int steps, int calls) {
  static final Cost NONE = new Cost(0, 0);
  static final Cost ONE_CALL = new Cost(0, 1);

  /** For this many replies. One that is cut off is asked for again. */
  static Cost ofReplies(long replies) {
    return new Cost(capped(2 * replies), 0);
  }

  static Cost dearestOf(List<Part> parts) {
    return parts.stream()
        .map(Part::cost)
        .reduce(NONE, (a, b) -> new Cost(Math.max(a.steps, b.steps), Math.max(a.calls, b.calls)));
  }

  static Cost sumOf(List<Part> parts) {
    return parts.stream().map(Part::cost).reduce(NONE, Cost::plus);
  }

  Cost plus(Cost other) {
    return new Cost(capped((long) steps + other.steps), capped((long) calls + other.calls));
  }

  Cost times(int count) {
    return new Cost(capped((long) steps * count), capped((long) calls * count));
  }

  private static int capped(long count) {
    return (int) Math.min(count, Integer.MAX_VALUE);
  }
}
