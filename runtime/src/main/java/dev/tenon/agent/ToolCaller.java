package dev.tenon.agent;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.agent.Settings.ToolSettings;
import dev.tenon.internal.Pending;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the tool calls of one run, by the rules on effects. */
final class ToolCaller {
  private final ToolSettings settings;
  private final ToolContext context;
  private final Placement place;
  private final Scope scope;
  private final Mailbox mailbox;
  private final CallIds ids;
  private final RepeatGuard repeats;
  private final RecentEffects effects;
  private final FailedEffects failedEffects = new FailedEffects();
  private final CallKeeper keeper;
  private final Toolset tools;
  private final List<ToolSpec> shown;

  ToolCaller(
      ToolSettings settings,
      Task task,
      Placement place,
      Scope scope,
      Mailbox mailbox,
      CallIds ids) {
    this.settings = settings;
    this.context = task.context();
    this.place = place;
    this.scope = scope;
    this.mailbox = mailbox;
    this.ids = ids;
    this.keeper = new CallKeeper(place.recorder(), scope, mailbox.steps());
    this.repeats = new RepeatGuard(settings.polling(), !scope.host().keepsFirstRules());
    this.effects = new RecentEffects(scope.agent().settings().model(), task.input());
    Toolset allowed = settings.allowed(place.toolFilter());
    ToolSearch search = settings.search();
    this.tools = place.hooks().around(settings.callable(place.toolFilter()));
    this.shown = search == null ? allowed.specs() : search.shown(allowed, task.input());
  }

  static boolean isRepeatable(ToolSpec spec) {
    return (spec.readOnly() || spec.idempotent()) && !AgentTool.isAgent(spec);
  }

  List<ToolSpec> shown() {
    return shown;
  }

  Optional<ToolSpec> spec(String name) {
    return tools.spec(name);
  }

  ToolCall resolve(ToolCall call) {
    return settings.search() == null ? call : ToolSearch.unwrap(call);
  }

  Optional<ToolResult> check(ToolCall call) {
    ToolCall real = resolve(call);
    return tools.check(real.name(), real.arguments(), context.with(Pending.class, Pending.ALLOWED));
  }

  /** Marks that the model is about to see the results so far. */
  void beginRound() {
    repeats.beginRound();
  }

  Step<Observation> start(String path, ToolCall given) {
    ToolCall asked = given.id().isBlank() ? ids.distinct(given) : given;
    ToolCall call = resolve(asked);
    ToolSpec spec = tools.spec(call.name()).orElse(null);
    Function<ToolResult, Observation> observe = result -> observe(asked, call, spec, result);
    Step<Observation> started =
        mailbox
            .steps()
            .start(
                path,
                ended -> CallKeeper.resultOf(call, ended).map(observe).orElse(null),
                seen -> keeper.waits(seen.result()),
                step -> launchUnlessMade(step, call, spec, observe));
    effects.add(started, call, spec);
    return started;
  }

  private void launchUnlessMade(
      Step<Observation> step,
      ToolCall call,
      @Nullable ToolSpec spec,
      Function<ToolResult, Observation> observe) {
    if (spec == null
        || settings.polling().contains(call.name())
        || keeper.hasBegun(step.path())
        || scope.host().keepsFirstRules()) {
      launch(step, call, spec, observe);
      return;
    }
    Optional<Step<Observation>> same = effects.repeatedBy(step, call, spec);
    if (same.isPresent() && !same.get().hasEnded()) {
      mailbox.steps().follow(same.get(), step, () -> launchUnlessMade(step, call, spec, observe));
      return;
    }
    same.map(earlier -> earlier.result().result())
        .or(() -> failedEffects.errorOf(call, spec))
        .ifPresentOrElse(
            result -> {
              recordAsRepeat(step.path(), call, spec, result);
              mailbox.end(step, () -> observe.apply(result));
            },
            () -> launch(step, call, spec, observe));
  }

  private void recordAsRepeat(String path, ToolCall call, ToolSpec spec, ToolResult result) {
    Event.ToolStarted started = new Event.ToolStarted(path, call, spec, false);
    String note = call.name() + " was not made again: the same call has had its effect.";
    scope.charge(budget -> budget.refuseCalls(1), Budget::addCall);
    scope.begin(started, null, stop -> new Event.ToolEnded(started, result, true));
    scope.note(new Event.Note(path, Event.Note.Kind.CORRECTION, note));
    scope.end(new Event.ToolEnded(started, result, true), Usage.NONE, true);
  }

  private void launch(
      Step<Observation> step,
      ToolCall call,
      @Nullable ToolSpec spec,
      Function<ToolResult, Observation> observe) {
    if (keeper.isHeld(step.path(), call, spec)) {
      mailbox.steps().park(step);
      return;
    }
    scope.charge(budget -> budget.refuseCalls(1), Budget::addCall);

    CompletableFuture<ToolResult> givenUp = new CompletableFuture<>();
    Job job =
        Job.of(
            step,
            scope,
            place.hooks(),
            mailbox,
            () -> run(step.path(), call, spec, givenUp::complete),
            observe);
    CompletableFuture<?> unused =
        givenUp.thenAccept(
            result -> {
              mailbox.end(step, () -> observe.apply(result));
              job.abandon();
            });
    if (spec != null && CallGate.takesTurn(spec)) {
      Executor thread = requireNonNullElse(place.toolThread(), scope.host().threads());
      Runnable endTurn = place.gate().admit(scope, spec, job, thread);
      // A loop that stops for this result gets to do so before a waiting call takes the turn.
      job.whenOver(() -> mailbox.afterLoopHasCaughtUp(endTurn));
    } else {
      scope.host().threads().execute(job);
    }
  }

  private ToolResult run(
      String path, ToolCall call, @Nullable ToolSpec spec, Consumer<ToolResult> onGivenUp) {
    boolean hasEffect = spec != null && CallGate.takesTurn(spec) && !spec.readOnly();
    Event.ToolStarted started = new Event.ToolStarted(path, call, spec);
    scope.begin(
        started,
        hasEffect ? call : null,
        stop ->
            new Event.ToolEnded(
                started, ToolResult.error(Failure.FAILED, "Interrupted. " + stop.reason()), false));
    Consumer<ToolResult> giveUp =
        late -> onGivenUp.accept(end(started, Attempts.of(late), hasEffect));
    Attempts made =
        keeper
            .given(path)
            .map(given -> new Attempts(given, false))
            .orElseGet(() -> scope.spans().within(path, () -> attempt(path, call, spec, giveUp)));
    return end(started, made, hasEffect);
  }

  private ToolResult end(Event.ToolStarted started, Attempts made, boolean hasEffect) {
    ToolResult result = made.result();
    boolean effectUnknown = hasEffect && made.timedOut() && result.isError();
    boolean waits = keeper.waits(result);
    if (waits) {
      keeper.hold(started.path(), result);
    }
    // An error may be the doing of an interrupt, which can reach the tool before it stops the run.
    boolean interrupted =
        result.isError()
            && (scope.isStopped()
                || (place.toolThread() != null && Thread.currentThread().isInterrupted()));
    boolean known = !effectUnknown && !interrupted;
    scope.end(new Event.ToolEnded(started, result, known && !waits), Usage.NONE, known);
    if (effectUnknown) {
      // With a cause it was no plain timeout, but a lost connection, say.
      Throwable cause = result.cause().orElse(null);
      String why = (cause == null ? started.call().name() + " timed out. " : "") + result.text();
      scope.chain().get(0).stop(new Stop(Outcome.Status.EFFECT_UNKNOWN, why, cause));
    }
    return result;
  }

  private Attempts attempt(
      String path, ToolCall call, @Nullable ToolSpec spec, Consumer<ToolResult> giveUp) {
    if (spec == null) {
      return Attempts.of(tools.call(call.name(), call.arguments()));
    }
    ToolCall approved = keeper.approved(path);
    SupervisedCall own =
        new SupervisedCall(scope, place, path, call, spec, context, approved, giveUp);
    return scope
        .host()
        .call(
            scope,
            new Host.ReadyCall(
                path, call, spec, approved, () -> own.make(tools, settings.attempts())));
  }

  private Observation observe(
      ToolCall asked, ToolCall call, @Nullable ToolSpec spec, ToolResult result) {
    failedEffects.note(call, spec, result);
    boolean isAnswer = spec != null && spec.returnDirect() && !result.isError();
    boolean isRepeat = repeats.isRepeat(call, result, spec != null && !spec.readOnly());
    return new Observation(asked, result, settings.maxResultChars(), isRepeat, isAnswer);
  }
}
