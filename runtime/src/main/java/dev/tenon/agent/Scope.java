package dev.tenon.agent;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.internal.Labels;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import dev.tenon.model.Cancellation;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The side of a run that all its threads share: what it has spent, what is under way, and whether
 * it has stopped. Nested runs form a tree under one lock, and each charges all those above it.
 */
final class Scope {
  private final Object lock;
  private final List<Scope> chain;
  private final Agent agent;
  private final Host host;
  private final Event.RunStarted start;
  private final Budget budget;
  private final TimeLimit timeLimit;
  private final @Nullable Recorder recorder;
  private final String runId;
  private final String loggedAs;
  private final Spans spans;
  private final Map<Listener, ListenerQueue> listeners;
  private final List<ListenerQueue> ownListeners = new ArrayList<>();
  private final Cancellation cancellation = new Cancellation();
  private final List<Event> events = new ArrayList<>();
  private final Map<String, Function<Stop, Event>> openSteps = new LinkedHashMap<>();
  private final Set<Scope> children = new LinkedHashSet<>();
  private final Map<String, ToolCall> effectsUnderWay = new LinkedHashMap<>();
  private final Map<ToolCall, String> approvalsSpent = new HashMap<>();
  private volatile @Nullable Stop stop;
  private @Nullable Outcome outcome;

  private Scope(Placement place, Agent agent, Task task) {
    Scope parent = place.parent();
    this.agent = agent;
    this.host = parent == null ? task.host() : parent.host;
    this.recorder = parent == null ? place.recorder() : parent.recorder;
    this.runId =
        parent != null ? parent.runId : recorder != null ? recorder.runId() : host.newRunId();
    this.loggedAs =
        parent != null ? parent.loggedAs : task.labels().getOrDefault(Labels.LOGGED_AS, "");
    if (parent == null && recorder != null) {
      approvalsSpent.putAll(recorder.past().approvalsSpent());
    }
    this.spans = new Spans(place, runId, task.conversation());
    this.lock = parent == null ? new Object() : parent.lock;
    this.chain = new ArrayList<>(parent == null ? List.of() : parent.chain);
    this.start = new Event.RunStarted(place.path(), agent.name(), task.input());
    Limits own = agent.settings().limits();
    Limits limits = parent == null && !host.keepsFirstRules() ? own.withDefaults(host) : own;
    this.budget = new Budget(limits, place.hooks().onCallerThread());
    this.timeLimit = new TimeLimit(this, limits.time());
    this.listeners = new LinkedHashMap<>(parent == null ? Map.of() : parent.listeners);
    for (Listener listener : place.hooks().listeners()) {
      if (!listeners.containsKey(listener)) {
        ListenerQueue queue = new ListenerQueue(listener);
        listeners.put(listener, queue);
        ownListeners.add(queue);
      }
    }
  }

  static Scope open(Placement place, Agent agent, Task task) {
    Scope parent = place.parent();
    Scope scope = new Scope(place, agent, task);
    synchronized (scope.lock) {
      scope.chain.add(scope);
      if (parent != null) {
        parent.throwIfStopped();
        parent.children.add(scope);
      }
      scope.publish(scope.start);
    }
    return scope;
  }

  String path() {
    return start.path();
  }

  Agent agent() {
    return agent;
  }

  Host host() {
    return host;
  }

  /** The same for the whole run, and for every attempt at it. */
  String runId() {
    return runId;
  }

  /** The runs from the outermost to this one. */
  List<Scope> chain() {
    return chain;
  }

  Spans spans() {
    return spans;
  }

  Budget budget() {
    return budget;
  }

  TimeLimit timeLimit() {
    return timeLimit;
  }

  /** Given when this run stops or ends, for whatever reason. */
  Cancellation cancellation() {
    return cancellation;
  }

  boolean isStopped() {
    return stop != null;
  }

  void throwIfStopped() {
    Stop reason = stop;
    if (reason != null) {
      throw reason;
    }
  }

  /** Stops this run and those nested in it. The first reason stays. */
  void stop(Stop reason) {
    List<Scope> stopped = new ArrayList<>();
    synchronized (lock) {
      mark(reason, stopped);
      if (!effectsUnderWay.isEmpty()) {
        // No model further up may be invited to try the call again, and no call may take its turn.
        Stop unknown = new Stop(Status.EFFECT_UNKNOWN, start.agent() + " was cut short.");
        chain.get(0).mark(unknown, stopped);
      }
    }
    stopped.forEach(scope -> scope.cancellation.cancel());
  }

  /** Applies a charge to every budget above this run, if all of them have room for it. */
  void charge(Function<Budget, Optional<Stop>> refusal, Consumer<Budget> charge) {
    Scope spent = null;
    Stop reason = null;
    synchronized (lock) {
      throwIfStopped();
      for (int i = 0; reason == null && i < chain.size(); i++) {
        spent = chain.get(i);
        reason = refusal.apply(spent.budget).orElse(null);
      }
      if (reason == null) {
        chain.forEach(scope -> charge.accept(scope.budget));
        return;
      }
    }
    requireNonNull(spent).stop(reason);
    throw reason;
  }

  /** Uses up a caller's approval for the whole run, resumed or not. False if another step has. */
  boolean spendApproval(ToolCall exact, String path) {
    synchronized (lock) {
      String spender = chain.get(0).approvalsSpent.putIfAbsent(exact, path);
      if (spender == null) {
        record(journal -> journal.spent(path, exact));
      }
      return (spender == null || spender.equals(path)) && !isStopped();
    }
  }

  /** Counts what an earlier attempt at the run did. Listeners were told of it then. */
  void absorb(List<Event> past) {
    synchronized (lock) {
      for (Scope scope : chain) {
        scope.events.addAll(past);
        past.forEach(scope.budget::addPast);
      }
    }
  }

  /** Writes to the journal, if there is one. If that fails, the whole run stops. */
  void record(Consumer<Recorder> write) {
    synchronized (lock) {
      try {
        if (recorder != null) {
          write.accept(recorder);
        }
      } catch (JournalException e) {
        chain.get(0).stop(new Stop(Status.JOURNAL_FAILED, Texts.messageOf(e), e));
      }
    }
  }

  void note(Event.Note note) {
    synchronized (lock) {
      throwIfStopped();
      publish(note);
    }
  }

  /** Begins a step, unless the run has stopped. The function ends it if the run ends first. */
  void begin(Event started, @Nullable ToolCall effect, Function<Stop, Event> cutShort) {
    synchronized (lock) {
      throwIfStopped();
      openSteps.put(started.path(), cutShort);
      if (effect != null) {
        chain.forEach(scope -> scope.effectsUnderWay.put(started.path(), effect));
      }
      publish(started);
      if (recorder != null && stop != null) {
        // The journal could not take it, so it must not begin.
        chain.forEach(scope -> scope.effectsUnderWay.remove(started.path()));
        if (started instanceof Event.ToolStarted call) {
          ToolResult refused =
              ToolResult.error(ToolResult.Failure.REFUSED, "It did not run. " + stop.reason());
          openSteps.put(started.path(), unused -> new Event.ToolEnded(call, refused, false));
        }
        throwIfStopped();
      }
    }
  }

  /** Ends a step. After a stop its result may be the interrupt's doing, so it settles no effect. */
  void end(Event.Ended ended, Usage usage, boolean effectKnown) {
    synchronized (lock) {
      if (openSteps.remove(ended.path()) == null) {
        return;
      }
      for (Scope scope : chain) {
        scope.budget.add(usage);
        if (effectKnown && stop == null) {
          scope.effectsUnderWay.remove(ended.path());
        }
      }
      publish(ended);
    }
  }

  /** Ends the run and all that is still under way in it. */
  Outcome close(Stop ending) {
    stop(
        ending.status() == Status.ANSWERED ? new Stop(Status.CANCELLED, "The run ended.") : ending);
    Outcome closed;
    synchronized (lock) {
      closed = conclude(ending);
    }
    if (host.hasOrdinaryThreads()) {
      long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(1);
      ownListeners.forEach(queue -> queue.drain(deadline));
    }
    return closed;
  }

  private void mark(Stop reason, List<Scope> stopped) {
    if (stop == null) {
      stop = reason;
      stopped.add(this);
      children.forEach(child -> child.mark(reason, stopped));
    }
  }

  private Outcome conclude(Stop ending) {
    if (outcome != null) {
      return outcome;
    }
    Stop cut = requireNonNull(stop);
    for (Scope child : List.copyOf(children)) {
      child.conclude(requireNonNull(child.stop));
    }
    openSteps.values().forEach(cutShort -> publish(cutShort.apply(cut)));
    openSteps.clear();
    List<ToolCall> unknown = new ArrayList<>(effectsUnderWay.values());
    if (recorder != null && chain.size() == 1 && ending.status() != Status.WAITING) {
      unknown.addAll(recorder.heldInDoubt());
    }
    outcome = outcomeOf(ending, List.copyOf(unknown));
    publish(new Event.RunEnded(start, outcome));
    if (chain.size() > 1) {
      chain.get(chain.size() - 2).children.remove(this);
    }
    return outcome;
  }

  private Outcome outcomeOf(Stop ending, List<ToolCall> unknown) {
    Status status = ending.status();
    String text = requireNonNullElse(ending.getMessage(), "");
    if (!unknown.isEmpty()) {
      if (status == Status.ANSWERED) {
        status = Status.EFFECT_UNKNOWN;
        text = "The loop answered without waiting for its calls.";
      }
      List<String> names = unknown.stream().map(ToolCall::name).distinct().toList();
      text += " Check whether these calls took effect: " + Names.list(names) + ".";
    }
    return new Outcome(
        status, text, ending.getCause(), budget.usage(), List.copyOf(events), unknown);
  }

  private void publish(Event event) {
    event.setTime(host.instant());
    event.setLoggedAs(loggedAs);
    chain.forEach(scope -> scope.events.add(event));
    if (recorder == null || !recorder.isRepeated(event, path())) {
      record(journal -> journal.event(event, path()));
      if (!host.isReplaying()) {
        spans.tell(event);
        listeners.values().forEach(queue -> queue.add(event));
      }
    }
  }
}
