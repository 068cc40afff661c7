package dev.tenon.agent.internal.run;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.spi.Stop;
import dev.tenon.model.Cancellation;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether one run has stopped, and what a stop cuts short: its nested runs and its effects.
 *
 * <p>A tree of runs shares the lock. It is held only for moments, inside the {@link Timeline}'s or
 * alone, so a stop never waits for a journal. What a stop reads changes under both.
 */
final class Halt {
  private final Object lock;
  private final Scope scope;
  private final @Nullable Halt parent;
  private final Cancellation cancellation = new Cancellation();
  private final Set<Scope> nested = new LinkedHashSet<>();
  private final Map<String, ToolCall> effectsUnderWay = new LinkedHashMap<>();
  private volatile @Nullable Stop reason;

  Halt(Scope scope, @Nullable Halt parent) {
    this.lock = parent == null ? new Object() : parent.lock;
    this.scope = scope;
    this.parent = parent;
  }

  /** From now on the run stops with the one above it. Throws if that has stopped already. */
  void joinParent() {
    if (parent != null) {
      synchronized (lock) {
        parent.scope.throwIfStopped();
        parent.nested.add(scope);
      }
    }
  }

  void leaveParent() {
    if (parent != null) {
      synchronized (lock) {
        parent.nested.remove(scope);
      }
    }
  }

  @Nullable Stop reason() {
    return reason;
  }

  Cancellation cancellation() {
    return cancellation;
  }

  List<Scope> nested() {
    return List.copyOf(nested);
  }

  List<ToolCall> effectsUnderWay() {
    return List.copyOf(effectsUnderWay.values());
  }

  /** False if the run has stopped. Otherwise the step's effect, if it has one, is now under way. */
  boolean admit(String path, @Nullable ToolCall effect) {
    synchronized (lock) {
      if (reason == null && effect != null) {
        scope.chain().forEach(run -> run.halt().effectsUnderWay.put(path, effect));
      }
      return reason == null;
    }
  }

  /** After a stop a step's result may be the interrupt's doing, so it settles no effect. */
  void settle(String path) {
    synchronized (lock) {
      if (reason == null) {
        scope.chain().forEach(run -> run.halt().effectsUnderWay.remove(path));
      }
    }
  }

  void stop(Stop why) {
    List<Cancellation> due = new ArrayList<>();
    synchronized (lock) {
      mark(why, due);
      if (!effectsUnderWay.isEmpty()) {
        // No model further up may be invited to try the call again, and no call may take its turn.
        Stop unknown = new Stop(Status.EFFECT_UNKNOWN, scope.agent().name() + " was cut short.");
        scope.chain().get(0).halt().mark(unknown, due);
      }
    }
    due.forEach(Cancellation::cancel);
  }

  private void mark(Stop why, List<Cancellation> due) {
    if (reason == null) {
      reason = why;
      due.add(cancellation);
      nested.forEach(run -> run.halt().mark(why, due));
    }
  }
}
