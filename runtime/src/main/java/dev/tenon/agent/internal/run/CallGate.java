package dev.tenon.agent.internal.run;

import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;

/**
 * Decides when tool calls start: no more at once than each run above them allows, and a call that
 * must be alone apart from all other effects, in the order asked. A waiting call holds no thread.
 */
final class CallGate {
  private final List<Scope> outside;
  private final Set<Ticket> waiting = new LinkedHashSet<>();
  private final Set<Ticket> running = new HashSet<>();
  private final Map<Scope, Integer> runningIn = new HashMap<>();
  private int runningEffects;
  private boolean runningAlone;

  /**
   * A gate for the runs below these, whose limits a tool that is running already counts against.
   */
  CallGate(List<Scope> outside) {
    this.outside = outside;
  }

  /** Starts the job when it is its turn. The result ends that turn, and may be run twice. */
  Runnable admit(Scope scope, ToolSpec spec, Job job, Executor executor) {
    List<Scope> limiting = scope.chain().subList(outside.size(), scope.chain().size());
    Ticket ticket = new Ticket(limiting, spec, () -> executor.execute(job));
    update(() -> waiting.add(ticket));
    return () -> update(() -> release(ticket));
  }

  private void update(Runnable change) {
    List<Ticket> due;
    synchronized (this) {
      change.run();
      due = takeDue();
    }
    due.forEach(ticket -> ticket.start.run());
  }

  private List<Ticket> takeDue() {
    List<Ticket> due = new ArrayList<>();
    boolean effectAhead = false;
    boolean aloneAhead = false;
    for (Ticket ticket : waiting) {
      if (isFull(ticket.limiting.get(0))) {
        break;
      }
      boolean mustWait =
          (ticket.alone && (runningEffects > 0 || effectAhead))
              || (ticket.effect && (runningAlone || aloneAhead))
              || ticket.limiting.stream().anyMatch(this::isFull);
      if (mustWait) {
        effectAhead |= ticket.effect;
        aloneAhead |= ticket.alone;
      } else {
        due.add(ticket);
        running.add(ticket);
        count(ticket, 1);
      }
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
    runningEffects += ticket.effect ? change : 0;
    if (ticket.alone) {
      runningAlone = change > 0;
    }
  }

  private boolean isFull(Scope scope) {
    return runningIn.getOrDefault(scope, 0) >= scope.budget().concurrentCalls();
  }

  private static final class Ticket {
    final List<Scope> limiting;
    final boolean alone;
    final boolean effect;
    final Runnable start;

    Ticket(List<Scope> limiting, ToolSpec spec, Runnable start) {
      this.limiting = limiting;
      this.alone = Effects.mustBeAlone(spec);
      this.effect = alone || !spec.readOnly();
      this.start = start;
    }
  }
}
