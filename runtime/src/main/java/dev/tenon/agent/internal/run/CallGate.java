package dev.tenon.agent.internal.run;

import dev.tenon.tool.Overlap;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides when tool calls start: no more at once than each run above them allows, and none beside
 * or before an earlier one that it may not {@link Overlap}. A waiting call holds no thread.
 */
final class CallGate {
  private final List<Scope> outside;
  private final Set<Ticket> waiting = new LinkedHashSet<>();
  private final Set<Ticket> running = new HashSet<>();
  private final Map<Scope, Integer> runningIn = new HashMap<>();

  /**
   * A gate for the runs below these, whose limits a tool that is running already counts against.
   */
  CallGate(List<Scope> outside) {
    this.outside = outside;
  }

  /** Starts the call when it is its turn. The result ends that turn, and may be run twice. */
  Runnable admit(Scope scope, Overlap overlap, Runnable start) {
    List<Scope> limiting = scope.chain().subList(outside.size(), scope.chain().size());
    Ticket ticket = new Ticket(limiting, overlap, start);
    update(() -> waiting.add(ticket));
    return () -> update(() -> release(ticket));
  }

  private void update(Runnable change) {
    List<Ticket> due;
    synchronized (this) {
      change.run();
      due = waiting.isEmpty() ? List.of() : takeDue();
    }
    due.forEach(ticket -> ticket.start.run());
  }

  private List<Ticket> takeDue() {
    List<Ticket> due = new ArrayList<>();
    Set<Overlap> ahead = EnumSet.noneOf(Overlap.class);
    running.forEach(ticket -> ahead.add(ticket.overlap));
    for (Ticket ticket : waiting) {
      if (isFull(ticket.limiting.get(0))) {
        break;
      }
      if (ahead.stream().noneMatch(ticket.overlap::excludes)
          && ticket.limiting.stream().noneMatch(this::isFull)) {
        due.add(ticket);
        running.add(ticket);
        count(ticket, 1);
      }
      ahead.add(ticket.overlap);
    }
    due.forEach(waiting::remove);
    return due;
  }

  private void release(Ticket ticket) {
    waiting.remove(ticket);
    if (running.remove(ticket)) {
      count(ticket, -1);
    }
  }

  private void count(Ticket ticket, int change) {
    ticket.limiting.forEach(scope -> runningIn.merge(scope, change, Integer::sum));
  }

  private boolean isFull(Scope scope) {
    return runningIn.getOrDefault(scope, 0) >= scope.budget().concurrentCalls();
  }

  /** Not a record, since two calls that are alike are still two. */
  private static final class Ticket {
    final List<Scope> limiting;
    final Overlap overlap;
    final Runnable start;

    Ticket(List<Scope> limiting, Overlap overlap, Runnable start) {
      this.limiting = limiting;
      this.overlap = overlap;
      this.start = start;
    }
  }
}
