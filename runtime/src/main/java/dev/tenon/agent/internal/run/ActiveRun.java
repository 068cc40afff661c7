package dev.tenon.agent.internal.run;

import static dev.tenon.internal.Checks.require;
import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AgentSpec;
import dev.tenon.agent.AgentTools;
import dev.tenon.agent.AnswerFilter;
import dev.tenon.agent.Draft;
import dev.tenon.agent.Event;
import dev.tenon.agent.Observation;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Route;
import dev.tenon.agent.Run;
import dev.tenon.agent.Step;
import dev.tenon.agent.Task;
import dev.tenon.agent.Tracking;
import dev.tenon.agent.spi.Stop;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.spi.History;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The run that a loop is given. It names each step, and hands it to the model's or the tools'
 * caller.
 */
final class ActiveRun implements Run {
  private final AgentSpec settings;
  private final Task task;
  private final Placement place;
  private final Scope scope;
  private final Mailbox mailbox;
  private final List<Message> history;
  private final StepPaths paths;
  private final Floor floor;
  private final ToolCaller tools;
  private final Exposure exposure;
  private final ModelCaller model;
  private final LoopCalls calls;
  private final Answering answering;
  private boolean hasForked;

  ActiveRun(Task task, Placement given, Scope scope, Mailbox mailbox, List<Message> history) {
    this.settings = scope.agent().spec();
    this.task = task;
    this.place =
        given.hooks().onCallerThread()
                && given.toolThread() == null
                && scope.host().hasOrdinaryThreads()
            ? given.onThread(mailbox)
            : given;
    this.scope = scope;
    this.mailbox = mailbox;
    this.history = history;
    scope.files().holdHistory(history);
    scope.files().holdTask(task.media());
    this.paths = new StepPaths(scope.path());
    ActiveRun speaker = given.speaker();
    this.floor = new Floor(this, scope, task.context(), speaker == null ? null : speaker.floor);
    CallIds ids = new CallIds(history);
    // A workflow engine rebuilds a run, which must then find the tools that it had.
    AgentTools own =
        scope.host().hasOrdinaryThreads() ? settings.tools().current() : settings.tools();
    this.tools = new ToolCaller(own, task, place, scope, mailbox, ids, floor);
    this.exposure = new Exposure(scope, tools, task, history);
    this.model = new ModelCaller(scope, mailbox, ids, tools, exposure, input(), history);
    this.calls = new LoopCalls(tools, exposure, paths, mailbox);
    this.answering = new Answering(this, task, place, scope, mailbox);
  }

  @Override
  public String input() {
    return Attachments.inputOf(task);
  }

  @Override
  public List<Media> media() {
    return scope.files().in(input());
  }

  @Override
  public List<Message> history() {
    return floor.briefed(history);
  }

  @Override
  public String instructions() {
    return settings.instructions();
  }

  @Override
  public String answerForm() {
    return task.answerType().map(TypedAnswer::form).orElse("");
  }

  @Override
  public boolean accepts(String answer) {
    return task.answerType().map(type -> TypedAnswer.fits(answer, type)).orElse(true);
  }

  @Override
  public Optional<String> objection(String answer) {
    return answering.objection(answer);
  }

  @Override
  public int replyAttempts() {
    return settings.replyAttempts();
  }

  @Override
  public List<ToolSpec> tools() {
    return tools.shown();
  }

  @Override
  public boolean allows(Agent agent) {
    Predicate<ToolSpec> filter = place.toolFilter();
    return filter == null || floor.speaksFor(agent) || filter.test(agent.toolSpec());
  }

  @Override
  public Optional<String> lookUp(Supplier<String> question) {
    return new LookupCaller(scope, mailbox).lookUp(question);
  }

  @Override
  public ChatReply ask(ChatRequest request) {
    return startAndAwait(paths.next("model"), path -> startAsk(path, request, null));
  }

  @Override
  public ChatReply askForAnswer(String name, ChatRequest request, AnswerFilter filter) {
    return answering.ask(
        filter,
        watcher -> startAndAwait(paths.next(name), path -> startAsk(path, request, watcher)));
  }

  @Override
  public Step<ChatReply> startAsk(String name, ChatRequest request) {
    return startAsk(paths.next(name), request, null);
  }

  @Override
  public Step<ChatReply> startAsk(Step<?> under, String name, ChatRequest request) {
    return model.start(paths.under(under.path(), name), request, kept -> request, null);
  }

  @Override
  public Step<ChatReply> startAskWithHistory(
      String name, Function<List<Message>, ChatRequest> request) {
    tools.beginRound();
    Function<List<Message>, ChatRequest> briefed = request.compose(floor::briefed);
    return model.start(paths.next(name), briefed.apply(history), briefed, null);
  }

  @Override
  public Draft startDraft(String name, ChatRequest request) {
    // Text arrives at other moments each time, so a loop that reads it cannot be replayed.
    return new StreamedDraft(
        mailbox,
        watcher ->
            startAsk(paths.next(name), request, scope.replay().steps().areKept() ? null : watcher));
  }

  @Override
  public ToolCall resolve(ToolCall call) {
    return tools.resolve(call);
  }

  @Override
  public Optional<ToolSpec> tool(String name) {
    return tools.spec(name);
  }

  @Override
  public Optional<ToolResult> check(ToolCall call) {
    return tools.check(call);
  }

  @Override
  public void expectCalls(int count) {
    scope.charge(budget -> budget.refuseCalls(count), budget -> {});
  }

  @Override
  public void expectAsks(int count) {
    scope.charge(budget -> budget.refuseSteps(count), budget -> {});
  }

  @Override
  public List<Observation> callAll(List<ToolCall> all, Consumer<Observation> check) {
    expectCalls(all.size());
    return calls.makeAll(all, check);
  }

  @Override
  public Step<Observation> startCall(ToolCall call) {
    return calls.start(call);
  }

  @Override
  public Step<Observation> startCall(Step<?> under, String name, ToolCall call) {
    return calls.start(under, name, call);
  }

  @Override
  public Optional<Tracking> tracking() {
    exposure.track();
    return scope.guardsUntrusted() ? Optional.of(new Tracked()) : Optional.empty();
  }

  @Override
  public Step<Outcome> fork(Agent agent, Task part) {
    require(part.journal().isEmpty(), "A part of a run cannot have a journal of its own");
    hasForked = true;
    return fork(paths.next(agent.name()), agent, part, null);
  }

  @Override
  public String handOver(Agent agent, String input) {
    return floor.handOver(agent, input);
  }

  @Override
  public RuntimeException handOff(String agent) {
    return floor.handOff(agent);
  }

  @Override
  public boolean isHeldBy(Agent agent) {
    return floor.isHeldBy(agent);
  }

  /** Runs an agent that speaks in this run's place. */
  Outcome leaveTo(Agent agent, String input) {
    // A loop may reword the request. What its other agents have made of it stands by itself.
    Task handed = Task.of(input).withMedia(hasForked ? List.of() : media()).withHistory(history);
    Task typed = task.answerType().map(handed::withAnswerType).orElse(handed);
    String branch = paths.next(agent.name());
    // A branch that had finished before the run was resumed does not say it again.
    scope.replay().turn().remembered(branch).ifPresent(this::remember);
    return startAndAwait(branch, path -> fork(path, agent, typed, this));
  }

  @Override
  public <T> T await(Step<T> step) {
    return exposure.read(mailbox.await(step));
  }

  @Override
  public <S extends Step<?>> S awaitAny(Collection<S> steps) {
    return mailbox.awaitAny(steps);
  }

  @Override
  public boolean adopts(Step<?> after, String rule) {
    return mailbox.steps().adopts(after.path() + "@" + rule);
  }

  @Override
  public boolean adopts(String rule) {
    return mailbox.steps().adopts(scope.path() + "@" + rule);
  }

  @Override
  public void note(Event.Note.Kind kind, String text) {
    if (!text.isBlank()) {
      scope.note(scope.path(), kind, text);
    }
  }

  @Override
  public void note(Route route) {
    scope.timeline().note(scope.path(), at -> new Event.Note(at, route));
  }

  @Override
  public void remember(List<Message> messages) {
    answering.remember(messages);
  }

  @Override
  public RuntimeException fail(Status status, String reason, @Nullable Throwable cause) {
    if (status == Status.ANSWERED) {
      throw new IllegalArgumentException("A loop answers by returning");
    }
    return new Stop(status, reason, cause);
  }

  /**
   * Runs the loop. Its answer gets the form that the task asks for, and goes to whoever streams it.
   */
  String answer() {
    Optional<String> given =
        floor.answer(() -> requireNonNull(settings.loop().answer(this), "The loop returned null"));
    String answer =
        given.isPresent() ? answering.deliver(given.get(), exposure.results()) : answering.leave();
    if (settings.identity().untrusted()) {
      exposure.add(List.of(settings.identity().name()));
    }
    return answer;
  }

  Answering answering() {
    return answering;
  }

  boolean speaksFor(Agent agent) {
    return floor.speaksFor(agent);
  }

  /** For a call of the turn, which an agent that was handed the conversation may have made. */
  boolean anyAgentMayHaveHadEffect(ToolCall call) {
    return settings.tools().handoffs().isEmpty()
        ? calls.mayHaveEffect(call)
        : !floor.onlyReads(call.name());
  }

  private <T> T startAndAwait(String path, Function<String, Step<T>> start) {
    return exposure.read(mailbox.startAndAwait(path, start));
  }

  private Step<ChatReply> startAsk(
      String path, ChatRequest request, @Nullable TextWatcher watcher) {
    tools.beginRound();
    return model.start(path, request, kept -> History.keepOnly(kept, history, request), watcher);
  }

  private Step<Outcome> fork(String path, Agent agent, Task part, @Nullable ActiveRun speaker) {
    scope.throwIfStopped();
    if (!allows(agent)) {
      throw fail(Status.TOOL_FAILED, agent.name() + " is left out by the task's filter on tools.");
    }
    Placement below = place.below(scope, path, speaker);
    // What the loop has read may have shaped the input, or the choice of this agent.
    Task withContext =
        part.withContext(task.context()).withUntrustedSources(scope.untrustedSources());
    return mailbox
        .steps()
        .start(
            path,
            ended -> ended instanceof Event.RunEnded run ? run.outcome() : null,
            outcome -> outcome.status() == Status.WAITING,
            step -> mailbox.launch(step, () -> Runner.run(agent, withContext, below)));
  }

  private final class Tracked implements Tracking {
    @Override
    public List<String> sourcesOfInput() {
      return task.untrustedSources();
    }

    @Override
    public Step<Observation> startCall(
        Step<?> under,
        String name,
        ToolCall call,
        List<Influence> influences,
        boolean needsApproval) {
      return calls.start(under, name, call, new Caution(influences, needsApproval));
    }

    @Override
    public Optional<String> refusal(
        ToolCall call, List<Influence> influences, boolean needsApproval) {
      return calls.refusal(call, new Caution(influences, needsApproval));
    }

    @Override
    public void markAnswer(Collection<String> sources) {
      answering.mark(sources);
    }
  }
}
