package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AgentSpec.Limits;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hooks;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.spi.Host;
import dev.tenon.agent.spi.HostedRun;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.Labels;
import dev.tenon.internal.Names;
import dev.tenon.journal.JournalException;
import dev.tenon.model.Cancellation;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The side of a run that all its threads share: what it has spent, what has happened in it, and
 * whether it has stopped. Nested runs form a tree, and each charges all those above it.
 *
 * <p>The tree shares two locks: the {@link Timeline}'s, under which budgets change too, and the
 * {@link Halt}'s.
 */
public final class Scope implements HostedRun {
  private final Object lock;
  private final List<Scope> chain;
  private final Agent agent;
  private final Host host;
  private final Hooks hooks;
  private final Budget budget;
  private final TimeLimit timeLimit;
  private final Recorder recorder;
  private final Replay replay;
  private final String runId;
  private final String loggedAs;
  private final Spans spans;
  private final Attachments files;
  private final Timeline timeline;
  private final Halt halt;
  private final Map<ToolCall, String> approvalsSpent = new HashMap<>();
  private final List<Replay.Change> changes = new CopyOnWriteArrayList<>();
  private volatile List<String> untrustedSources;
  private volatile String speaker;
  private volatile String holder = "";
  private volatile Event.RunStarted start;
  private boolean isAnnounced;
  private @Nullable Outcome outcome;

  private Scope(Placement place, Agent agent, Task task) {
    Scope parent = place.parent();
    this.agent = agent;
    this.speaker = agent.name();
    this.host = place.host();
    this.hooks = place.hooks();
    this.untrustedSources = task.untrustedSources();
    this.recorder = parent == null ? place.recorder() : parent.recorder;
    this.runId = parent != null ? parent.runId : recorder.runId(host);
    this.loggedAs =
        parent != null ? parent.loggedAs : task.labels().getOrDefault(Labels.LOGGED_AS, "");
    if (parent == null) {
      approvalsSpent.putAll(recorder.approvalsSpent());
    }
    this.files = parent != null ? parent.files : new Attachments(host.maxMediaBytes());
    this.spans = new Spans(place, runId, task.conversation().orElse(null));
    this.lock = parent == null ? new Object() : parent.lock;
    this.halt = new Halt(this, parent == null ? null : parent.halt);
    this.chain = new ArrayList<>(parent == null ? List.of() : parent.chain);
    this.start = new Event.RunStarted(stamp(place.path()), agent.name(), "", place.guardsAnswer());
    Limits own = agent.spec().limits();
    Limits limits =
        parent == null && !host.keepsFirstRules() ? Budget.withDefaults(own, host) : own;
    this.budget = new Budget(limits, hooks.onCallerThread());
    this.timeLimit = new TimeLimit(this, limits.time());
    this.timeline = new Timeline(this, lock, recorder, parent == null ? null : parent.timeline);
    this.replay = place.recorder().replayOf(this);
    replay.steps().paid().forEach(budget::add);
  }

  static Scope open(Placement place, Agent agent, Task task) {
    Scope scope = new Scope(place, agent, task);
    synchronized (scope.lock) {
      scope.chain.add(scope);
      scope.halt.joinParent();
      if (scope.hooks.guardrails().input().isEmpty()) {
        scope.announce(task);
      }
    }
    return scope;
  }

  /** Publishes the run's start, once, with a task that its guardrails have passed. */
  void announce(Task task) {
    synchronized (lock) {
      if (!isAnnounced) {
        isAnnounced = true;
        start =
            new Event.RunStarted(
                stamp(path()), agent.name(), Attachments.inputOf(task), guardsAnswer());
        record(() -> recorder.begin(task));
        timeline.publish(start);
      }
    }
  }

  boolean guardsAnswer() {
    return start.guardsAnswer();
  }

  @Override
  public String path() {
    return start.path();
  }

  Agent agent() {
    return agent;
  }

  @Override
  public List<Agent> agents() {
    return chain.stream().map(Scope::agent).toList();
  }

  /** The agent's, inside those of the runs above it. */
  Hooks hooks() {
    return hooks;
  }

  Replay replay() {
    return replay;
  }

  /** Whether untrusted text makes calls need approval. It is marked either way. */
  boolean guardsUntrusted() {
    return !hooks.trustsAllResults() && !host.keepsFirstRules() && !recorder.predatesMarks();
  }

  /** Where the untrusted text came from that the loop has read, and that its outcome may hold. */
  List<String> untrustedSources() {
    return untrustedSources;
  }

  void setUntrustedSources(List<String> sources) {
    untrustedSources = sources;
  }

  String speaker() {
    return speaker;
  }

  String holder() {
    return holder;
  }

  /** See {@link Outcome#withSpeaker}. */
  void setSpeaker(String speaker, String holder) {
    this.speaker = speaker;
    this.holder = holder;
  }

  List<Event> events() {
    return timeline.events();
  }

  /** Dates an event of this run or of one of its steps. */
  Event.Stamp stamp(String path) {
    return new Event.Stamp(path, now(), loggedAs);
  }

  Instant now() {
    return host.instant();
  }

  Host host() {
    return host;
  }

  @Override
  public String runId() {
    return runId;
  }

  /** The runs from the outermost to this one. */
  List<Scope> chain() {
    return chain;
  }

  Attachments files() {
    return files;
  }

  @Override
  public List<Media> media() {
    return files.all();
  }

  /** The edits that approvers have made on the spot, in the whole run. */
  List<Replay.Change> changes() {
    return chain.get(0).changes;
  }

  Spans spans() {
    return spans;
  }

  Timeline timeline() {
    return timeline;
  }

  Halt halt() {
    return halt;
  }

  Budget budget() {
    return budget;
  }

  TimeLimit timeLimit() {
    return timeLimit;
  }

  @Override
  public Cancellation cancellation() {
    return halt.cancellation();
  }

  boolean isStopped() {
    return halt.reason() != null;
  }

  @Override
  public void throwIfStopped() {
    Stop reason = halt.reason();
    if (reason != null) {
      throw reason;
    }
  }

  @Override
  public Stop stopAll(Stop reason) {
    chain.get(0).stop(reason);
    return reason;
  }

  /**
   * Stops the whole run, since a resumed one that went on could repeat an effect under another
   * path.
   */
  public Stop refuseToResume(String why) {
    String reason =
        "The run cannot be resumed. " + why + " Resume it with the agent and tools that it had.";
    JournalException cause = new JournalException(JournalException.Kind.MISMATCH, reason);
    return stopAll(new Stop(Status.JOURNAL_FAILED, reason, cause));
  }

  /** Refuses to resume a run whose loop does not do at this step what it did before. */
  public Stop strayed(String path) {
    return refuseToResume("The agent no longer takes the step " + path + " as its journal has it.");
  }

  /** Stops this run and those nested in it. The first reason stays. */
  void stop(Stop reason) {
    halt.stop(reason);
  }

  void stopForInterrupt() {
    stop(new Stop(Status.CANCELLED, "The run's thread was interrupted."));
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
        record(() -> recorder.spent(path, exact));
      }
      return (spender == null || spender.equals(path)) && !isStopped();
    }
  }

  /** Writes to the journal, one thread at a time. If that fails, the whole run stops. */
  public void record(Runnable write) {
    timeline.record(write);
  }

  void note(String path, Event.Note.Kind kind, String text) {
    timeline.note(path, at -> new Event.Note(at, kind, text));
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
      timeline.listeners().drain();
    }
    return closed;
  }

  private Outcome conclude(Stop ending) {
    if (outcome != null) {
      return outcome;
    }
    announce(Task.of(""));
    halt.nested().forEach(run -> run.conclude(requireNonNull(run.halt.reason())));
    timeline.endOpenSteps(requireNonNull(halt.reason()));
    List<ToolCall> unknown = new ArrayList<>(halt.effectsUnderWay());
    if (chain.size() == 1 && ending.status() != Status.WAITING) {
      unknown.addAll(recorder.heldInDoubt());
    }
    outcome = outcomeOf(ending, List.copyOf(unknown));
    timeline.publish(new Event.RunEnded(start, now(), outcome));
    halt.leaveParent();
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
    return new Outcome(status, text, ending.getCause(), budget.usage(), events(), unknown)
        .withSpeaker(speaker, holder)
        .withMedia(status == Status.ANSWERED ? files.in(text) : List.of())
        .withUntrustedSources(untrustedSources);
  }
}
