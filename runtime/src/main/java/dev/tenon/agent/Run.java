package dev.tenon.agent;

import static dev.tenon.internal.Checks.require;
import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Settings.ToolSettings;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One agent's work on one task, as its {@link Loop} sees it. All that a loop does to the world goes
 * through here, so limits, cancellation and events hold for every loop. Use it only on the loop's
 * thread, and let its exceptions pass: they end the run with the right {@link Outcome}.
 */
public final class Run {
  private final Settings settings;
  private final Task task;
  private final Placement place;
  private final Scope scope;
  private final Mailbox mailbox;
  private final List<Message> history;
  private final StepPaths paths;
  private final ToolCaller tools;
  private final ModelCaller model;
  private final @Nullable AnswerStream stream;
  private List<Message> remembered = List.of();

  Run(
      Settings settings,
      Task task,
      Placement given,
      Scope scope,
      Mailbox mailbox,
      List<Message> history) {
    this.settings = settings;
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
    this.paths = new StepPaths(scope.path());
    CallIds ids = new CallIds(history);
    // An engine rebuilds a run, which must then find the tools that it had.
    ToolSettings own =
        scope.host().hasOrdinaryThreads() ? settings.tools().current() : settings.tools();
    this.tools = new ToolCaller(own, task, place, scope, mailbox, ids);
    this.model = new ModelCaller(settings.model(), place.hooks(), scope, mailbox, ids, history);
    Run speaker = given.speaker();
    this.stream = speaker != null ? speaker.stream : AnswerStream.of(task, scope, mailbox);
  }

  /** What the agent was asked. */
  public String input() {
    return task.input();
  }

  /**
   * The earlier turns of the conversation, native tool calls and their results included. A request
   * that holds these messages loses the oldest of them if it is too long for the model.
   */
  public List<Message> history() {
    return history;
  }

  /** The text that was added to the agent's prompts. It may be empty. */
  public String instructions() {
    return settings.instructions();
  }

  /**
   * For the prompt that leads to the answer: the form that it must have. Empty if any text will do.
   */
  public String answerForm() {
    AnswerType<?> type = task.answerType();
    return type == null ? "" : TypedAnswer.form(type);
  }

  /** How often in all the model may try to write a usable reply. */
  public int replyAttempts() {
    return settings.replyAttempts();
  }

  /** The tools to show the model. They are the same for the whole run. */
  public List<ToolSpec> tools() {
    return tools.shown();
  }

  /** Whether the task's filter lets this run use the agent. */
  public boolean allows(Agent agent) {
    Predicate<ToolSpec> filter = place.toolFilter();
    return filter == null || filter.test(AgentTool.specOf(agent));
  }

  /** Asks the model, and waits for its reply. */
  public ChatReply ask(ChatRequest request) {
    return await(startAsk("model", request));
  }

  /**
   * As {@link #ask}, for a reply that may hold the answer, which the filter picks out to stream.
   */
  public ChatReply askForAnswer(String name, ChatRequest request, AnswerFilter filter) {
    boolean streams = stream != null && task.answerType() == null;
    return await(startAsk(name, request, streams ? requireNonNull(stream).through(filter) : null));
  }

  /** Starts to ask the model, as a step named like {@code plan-2}. */
  public Step<ChatReply> startAsk(String name, ChatRequest request) {
    return startAsk(name, request, null);
  }

  /**
   * As {@link #startAsk}, for a request that quotes the history in place of holding its messages.
   * When that is too long for the model, the function is given fewer turns, on another thread.
   */
  public Step<ChatReply> startAskWithHistory(
      String name, Function<List<Message>, ChatRequest> request) {
    tools.beginRound();
    return model.start(paths.next(name), request.apply(history), request, null);
  }

  /** As {@link #startAsk}, for a loop that reads the reply while it is being written. */
  public Draft startDraft(String name, ChatRequest request) {
    // Text arrives at other moments each time, so a loop that reads it cannot be replayed.
    return new Draft(
        mailbox, watcher -> startAsk(name, request, place.recorder() == null ? watcher : null));
  }

  /** The call that this one stands for: the inner call of {@code call_tool}, else itself. */
  public ToolCall resolve(ToolCall call) {
    return tools.resolve(call);
  }

  /** The tool of this name, whether it is shown or not. */
  public Optional<ToolSpec> tool(String name) {
    return tools.spec(name);
  }

  /**
   * The error that the call would get for its name or arguments. Nothing runs, and a constraint
   * that needs the clock is left for the call itself.
   */
  public Optional<ToolResult> check(ToolCall call) {
    return tools.check(call);
  }

  /** Ends the run now unless its limit leaves room for this many more tool calls. */
  public void expectCalls(int count) {
    scope.charge(budget -> budget.refuseCalls(count), budget -> {});
  }

  /**
   * Makes the calls of one turn, and waits for them all. Since they state no dependencies, only
   * {@code readOnly} neighbours overlap.
   */
  public List<Observation> callAll(List<ToolCall> calls) {
    return callAll(calls, seen -> {});
  }

  /**
   * As {@link #callAll(List)}, with a check of each result. If that throws, as with {@link #fail},
   * no later call of the turn has its effect.
   */
  public List<Observation> callAll(List<ToolCall> calls, Consumer<Observation> check) {
    expectCalls(calls.size());
    List<Step<Observation>> steps = new ArrayList<>();
    int awaited = 0;
    boolean afterEffect = false;
    for (ToolCall call : calls) {
      boolean effect = mayHaveHadEffect(resolve(call));
      while ((effect || afterEffect) && awaited < steps.size()) {
        check.accept(await(steps.get(awaited++)));
      }
      afterEffect = effect;
      steps.add(startCall(call));
    }
    steps.subList(awaited, steps.size()).forEach(step -> check.accept(await(step)));
    return steps.stream().map(this::await).toList();
  }

  /** Starts a call that may overlap with others, as far as its tool allows. */
  public Step<Observation> startCall(ToolCall call) {
    return tools.start(paths.next(resolve(call).name()), call);
  }

  /** As {@link #startCall(ToolCall)}, under another step and with a name of its own. */
  public Step<Observation> startCall(Step<?> under, String name, ToolCall call) {
    return tools.start(paths.under(under.path(), name), call);
  }

  /**
   * Starts another agent on a part of the work. It gets this run's context, and shares its limits.
   */
  public Step<Outcome> fork(Agent agent, Task part) {
    require(part.journal() == null, "A part of a run cannot have a journal of its own");
    return fork(agent, part, null);
  }

  /**
   * Leaves the answer to another agent, which also gets the history and streams in this run's
   * place. If it fails, this run fails in the same way.
   */
  public String handOver(Agent agent, String input) {
    Task handed = Task.of(input).withHistory(history).withAnswerType(task.answerType());
    Step<Outcome> step = fork(agent, handed, this);
    Outcome outcome = await(step);
    // A branch that had finished before the run was resumed has not said it again.
    Optional.ofNullable(place.recorder())
        .flatMap(journal -> journal.past().remembered(step.path()))
        .ifPresent(this::remember);
    return answerOf(agent, outcome);
  }

  /** The answer of a forked agent. If it has none, this run fails in the same way. */
  public String answerOf(Agent agent, Outcome outcome) {
    if (!outcome.isAnswered()) {
      String reason = outcome.reason();
      String named = reason.startsWith(agent.name() + " ") ? reason : agent.name() + ": " + reason;
      throw fail(outcome.status(), named, outcome.cause().orElse(null));
    }
    return outcome.text();
  }

  /** Waits for a step, and gives its result. */
  public <T> T await(Step<T> step) {
    return mailbox.await(step);
  }

  /** Waits until one of the steps has ended, and gives the one that ended first. */
  public <S extends Step<?>> S awaitAny(Collection<S> steps) {
    return mailbox.awaitAny(steps);
  }

  /**
   * Whether the loop may follow, after this step, a rule that is newer than some of its journals.
   * It is false only for a run that has passed this point without the rule.
   */
  public boolean adopts(Step<?> after, String rule) {
    return mailbox.steps().adopts(after.path() + "@" + rule);
  }

  /** As {@link #adopts(Step, String)}, for a point that the rule's name alone tells from others. */
  public boolean adopts(String rule) {
    return mailbox.steps().adopts(scope.path() + "@" + rule);
  }

  /** Tells listeners what the loop is doing. A blank note is dropped. */
  public void note(Event.Note.Kind kind, String text) {
    if (!text.isBlank()) {
      scope.note(new Event.Note(scope.path(), kind, text));
    }
  }

  /** Keeps native calls and their results in the conversation, between the input and the answer. */
  public void remember(List<Message> messages) {
    remembered = List.copyOf(messages);
    Run speaker = place.speaker();
    if (speaker != null) {
      if (place.recorder() != null && speaker.hasConversation()) {
        scope.record(journal -> journal.remembered(scope.path(), messages));
      }
      speaker.mailbox.execute(() -> speaker.remember(messages));
    }
  }

  /** The exception to throw to end the run without an answer. */
  public RuntimeException fail(Status status, String reason) {
    return fail(status, reason, null);
  }

  /** The exception to throw to end the run without an answer, with the cause for the outcome. */
  public RuntimeException fail(Status status, String reason, @Nullable Throwable cause) {
    if (status == Status.ANSWERED) {
      throw new IllegalArgumentException("A loop answers by returning");
    }
    return new Stop(status, reason, cause);
  }

  /** The loop's answer in the form that the task asks for, sent on to whoever streams it. */
  String deliver(String given) {
    scope.throwIfStopped();
    AnswerType<?> type = task.answerType();
    boolean canAsk = settings.model() != null;
    boolean speaksForItself = place.speaker() == null;
    String answer =
        type != null && (canAsk || speaksForItself)
            ? TypedAnswer.fit(this, given, type, canAsk)
            : given;
    mailbox.steps().requireRetraced();
    if (stream != null && speaksForItself) {
      stream.finish(answer);
    }
    return answer;
  }

  List<Message> remembered() {
    return remembered;
  }

  boolean mayHaveHadEffect(ToolCall call) {
    return tools
        .spec(call.name())
        .filter(spec -> spec.readOnly() && !CallGate.mustBeAlone(spec))
        .isEmpty();
  }

  private boolean hasConversation() {
    Run speaker = place.speaker();
    return task.conversation() != null || (speaker != null && speaker.hasConversation());
  }

  private Step<ChatReply> startAsk(
      String name, ChatRequest request, @Nullable TextWatcher watcher) {
    tools.beginRound();
    return model.start(
        paths.next(name), request, kept -> History.keepOnly(kept, history, request), watcher);
  }

  private Step<Outcome> fork(Agent agent, Task part, @Nullable Run speaker) {
    scope.throwIfStopped();
    if (!allows(agent)) {
      throw fail(Status.TOOL_FAILED, agent.name() + " is left out by the task's filter on tools.");
    }
    String path = paths.next(agent.name());
    Placement below = place.below(scope, path, speaker);
    Task withContext = part.withContext(task.context());
    return mailbox
        .steps()
        .start(
            path,
            ended -> ended instanceof Event.RunEnded run ? run.outcome() : null,
            outcome -> outcome.status() == Status.WAITING,
            step ->
                scope
                    .host()
                    .threads()
                    .execute(
                        Job.of(
                            step,
                            scope,
                            place.hooks(),
                            mailbox,
                            () -> Runner.run(agent, withContext, below))));
  }
}
