package dev.tenon.agent.internal.run;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.spi.Attempts;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.References;
import dev.tenon.internal.Sources;
import dev.tenon.internal.Threads;
import dev.tenon.tool.Answer;
import dev.tenon.tool.CallSupervisor;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Media;
import dev.tenon.tool.Progress;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolInterceptor.Chain;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of a tool that exists, made in this JVM: its context, its retries, its time, and the
 * runs that the tool starts.
 */
final class SupervisedCall implements CallSupervisor {
  private final CallSetup setup;
  private final Scope scope;
  private final String path;
  private final ToolCall call;
  private final ToolSpec spec;
  private final boolean takesTurn;
  private final @Nullable ToolCall approved;
  private final Dialogue dialogue;
  private final RetryInterceptor retries;
  private final CallTimer timer;
  private final StepPaths below;
  private final ToolContext context;
  private volatile List<String> gathered = List.of();
  private final Set<Media> filesMade = ConcurrentHashMap.newKeySet();
  private volatile boolean begun;

  /**
   * Prepares the call.
   *
   * @param spec the tool as this call sees it
   * @param approved what a person approved for this step
   * @param answers what the user has told earlier attempts at this step
   * @param giveUp ends the call without its thread, if the tool does not heed its timeout
   */
  SupervisedCall(
      CallSetup setup,
      String path,
      ToolCall call,
      ToolSpec spec,
      @Nullable ToolCall approved,
      List<Question.Answered> answers,
      Consumer<ToolResult> giveUp) {
    Duration toolTimeout = setup.place().hooks().toolTimeout();
    this.setup = setup;
    this.scope = setup.scope();
    this.path = path;
    this.call = call;
    this.spec = spec;
    this.takesTurn = Effects.takesTurn(spec);
    this.approved = approved;
    this.dialogue = new Dialogue(answers);
    this.retries = new RetryInterceptor(setup.attempts(), this::pause);
    this.timer = new CallTimer(scope.host(), scope.chain(), spec, toolTimeout, giveUp);
    this.below = new StepPaths(path);
    ToolContext own =
        setup
            .context()
            .withCallId(call.id())
            .withIdempotencyKey(scope.runId() + ":" + path)
            .withSupervisor(this);
    this.context = approved == null ? own : own.withApproval(approved.name(), approved.arguments());
  }

  Attempts make() {
    Toolset all = setup.tools();
    Toolset tools =
        spec.equals(all.spec(call.name()).orElseThrow())
            ? all
            : all.filter(tool -> tool.name().equals(call.name())).mapSpecs(tool -> spec);
    ToolResult result =
        dialogue.asOfThisCall(
            timer.during(() -> tools.call(call.name(), call.arguments(), context)));
    // An interceptor or a nested run may have passed on only the text.
    List<Media> files = References.in(result.text(), filesMade);
    return new Attempts(
        result.withMedia(files).withUntrustedSources(gathered), retries.hasTimedOut());
  }

  /** Takes the marks into a run that the tool starts, and those of its outcome back out. */
  Outcome passMarks(Task task, Function<Task, Outcome> run) {
    List<String> given = spec.influences().stream().map(Influence::source).toList();
    Outcome outcome =
        run.apply(
            task.withMedia(filesFor(task))
                .withUntrustedSources(given)
                .withUntrustedSources(gathered));
    filesMade.addAll(outcome.media());
    gather(outcome.untrustedSources());
    return outcome;
  }

  /** The place of a run that the tool starts with this context. */
  Placement place(Agent agent, ToolContext seen) {
    if (!scope.host().hasOrdinaryThreads() && !seen.equals(context)) {
      // Workers make the context anew from the task's labels, so they would miss the change.
      throw scope.stopAll(
          new Stop(
              Status.CRASHED,
              "An interceptor changed the context of the agent "
                  + agent.name()
                  + ", and workers cannot be told. Change it in that agent's own interceptor."));
    }
    timer.stopClock();
    String childPath = below.next(agent.name());
    Placement place = setup.place();
    return takesTurn ? place.insideTool(scope, childPath) : place.below(scope, childPath, null);
  }

  @Override
  public ToolResult retry(Chain chain) {
    if (begun) {
      // A call that a tool or an interceptor makes with this context.
      return Dialogue.asOfInnerCall(chain.proceed());
    }
    begun = true;
    return retries.intercept(chain);
  }

  @Override
  public ToolResult time(Chain chain) {
    // Inside the interceptors, which may make a new result, and around the tool's own calls.
    ToolResult result = timer.time(chain);
    gather(result.untrustedSources());
    filesMade.addAll(result.media());
    return result;
  }

  /**
   * An approval by a person or an interceptor is this call's own. The caller's is the whole run's.
   */
  @Override
  public boolean spendApproval(ToolCall exact) {
    return exact.equals(approved)
        || !setup.context().approvals().contains(exact)
        || scope.spendApproval(exact, path);
  }

  @Override
  public Optional<List<Media>> media() {
    return Optional.of(scope.media());
  }

  @Override
  public void lacksApproval() {
    timer.lacksApproval();
  }

  @Override
  public boolean awaitsItsCall() {
    return !begun;
  }

  @Override
  public Answer ask(Question question, Supplier<Answer> user) {
    return dialogue.answer(question, () -> timer.ask(question, user));
  }

  @Override
  public List<Question.Answered> answers() {
    return dialogue.answers();
  }

  @Override
  public void progress(Progress report) {
    scope.timeline().progress().report(path, report);
  }

  @Override
  public Executor threads() {
    return takesTurn && setup.place().toolThread() != null
        ? Runnable::run
        : task -> Threads.workers().execute(setup.place().hooks().carry(task));
  }

  /** A run with a journal of its own does not share this one's files. */
  private List<Media> filesFor(Task nested) {
    return nested.journal().isPresent() ? scope.files().in(nested.input()) : List.of();
  }

  private synchronized void gather(List<String> sources) {
    gathered = Sources.union(gathered, sources);
  }

  private boolean pause(Duration time) {
    dialogue.rewind();
    return !timer.hasGivenUp() && scope.host().pause(time, scope.cancellation());
  }
}
