package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.agent.AgentTools;
import dev.tenon.agent.Event;
import dev.tenon.agent.Event.ToolEnded.State;
import dev.tenon.agent.Observation;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.spi.Attempts;
import dev.tenon.agent.spi.Held;
import dev.tenon.agent.spi.Stop;
import dev.tenon.agent.spi.Workers;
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
  private final AgentTools settings;
  private final ToolContext context;
  private final Placement place;
  private final Scope scope;
  private final Mailbox mailbox;
  private final CallIds ids;
  private final RepeatGuard repeats;
  private final RecentEffects effects;
  private final FailedEffects failedEffects = new FailedEffects();
  private final Replay.Calls journal;
  private final Toolset tools;
  private final List<ToolSpec> shown;

  ToolCaller(
      AgentTools settings, Task task, Placement place, Scope scope, Mailbox mailbox, CallIds ids) {
    this.settings = settings;
    this.context = task.context();
    this.place = place;
    this.scope = scope;
    this.mailbox = mailbox;
    this.ids = ids;
    this.journal = scope.replay().calls();
    this.repeats = new RepeatGuard(settings.polling(), !scope.host().keepsFirstRules());
    this.effects = new RecentEffects(scope.agent().spec().model(), task.input());
    this.tools = Interceptors.around(settings.callable(place.toolFilter()), place.hooks());
    this.shown = settings.shown(place.toolFilter(), task.input());
  }

  List<ToolSpec> shown() {
    return shown;
  }

  Optional<ToolSpec> spec(String name) {
    return tools.spec(name);
  }

  ToolCall resolve(ToolCall call) {
    return settings.resolve(call);
  }

  Optional<ToolResult> check(ToolCall call) {
    ToolCall real = resolve(call);
    return tools.check(real.name(), real.arguments(), context.with(Pending.class, Pending.ALLOWED));
  }

  /** Marks that the model is about to see the results so far. */
  void beginRound() {
    repeats.beginRound();
  }

  StartedStep<Observation> start(String path, ToolCall given) {
    ToolCall asked = given.id().isBlank() ? ids.distinct(given) : given;
    ToolCall call = resolve(asked);
    ToolSpec spec = tools.spec(call.name()).orElse(null);
    Function<ToolResult, Observation> observe = result -> observe(asked, call, spec, result);
    StartedStep<Observation> started =
        mailbox
            .steps()
            .start(
                path,
                end ->
                    end instanceof Event.ToolEnded ended && isSame(ended.call(), call)
                        ? observe.apply(ended.result())
                        : null,
                seen -> journal.waits(seen.result()),
                step -> launchUnlessMade(step, call, spec, observe));
    effects.add(started, call, spec);
    return started;
  }

  private void launchUnlessMade(
      StartedStep<Observation> step,
      ToolCall call,
      @Nullable ToolSpec spec,
      Function<ToolResult, Observation> observe) {
    if (spec == null
        || settings.polling().contains(call.name())
        || journal.hasBegun(step.path())
        || scope.host().keepsFirstRules()) {
      launch(step, call, spec, observe);
      return;
    }
    Optional<StartedStep<Observation>> same = effects.repeatedBy(step, call, spec);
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
    Event.ToolStarted started = new Event.ToolStarted(scope.stamp(path), call, spec, false);
    String note = call.name() + " was not made again: the same call has had its effect.";
    scope.charge(budget -> budget.refuseCalls(1), Budget::addCall);
    scope.begin(started, null, stop -> ended(started, result, State.SETTLED));
    scope.note(path, Event.Note.Kind.CORRECTION, note);
    scope.end(ended(started, result, State.SETTLED), Usage.NONE, true);
  }

  private void launch(
      StartedStep<Observation> step,
      ToolCall call,
      @Nullable ToolSpec spec,
      Function<ToolResult, Observation> observe) {
    if (journal.isHeld(step.path(), call, spec)) {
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
    if (spec != null && Effects.takesTurn(spec)) {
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
    boolean hasEffect = spec != null && Effects.takesTurn(spec) && !spec.readOnly();
    Event.ToolStarted started =
        new Event.ToolStarted(scope.stamp(path), call, spec, spec != null && Effects.hasOwn(spec));
    scope.begin(
        started,
        hasEffect ? call : null,
        stop ->
            ended(
                started,
                ToolResult.error(Failure.FAILED, "Interrupted. " + stop.reason()),
                State.UNFINISHED));
    Consumer<ToolResult> giveUp =
        late -> onGivenUp.accept(end(started, Attempts.of(late), hasEffect));
    Attempts made =
        journal
            .given(path)
            .map(given -> new Attempts(given, false))
            .orElseGet(() -> scope.spans().within(path, () -> attempt(path, call, spec, giveUp)));
    return end(started, made, hasEffect);
  }

  private ToolResult end(Event.ToolStarted started, Attempts made, boolean hasEffect) {
    ToolResult result = made.result();
    boolean effectUnknown = hasEffect && made.timedOut() && result.isError();
    boolean waits = journal.waits(result);
    Optional<Held> held = waits ? Held.in(result) : Optional.empty();
    held.ifPresent(why -> journal.hold(started.path(), why));
    // An error may be the doing of an interrupt, which can reach the tool before it stops the run.
    boolean interrupted =
        result.isError()
            && (scope.isStopped()
                || (place.toolThread() != null && Thread.currentThread().isInterrupted()));
    boolean known = !effectUnknown && !interrupted;
    State state =
        held.isPresent() ? State.HELD : known && !waits ? State.SETTLED : State.UNFINISHED;
    scope.end(ended(started, result, state), Usage.NONE, known);
    if (effectUnknown) {
      // With a cause it was no plain timeout, but a lost connection, say.
      Throwable cause = result.cause().orElse(null);
      String why = (cause == null ? started.call().name() + " timed out. " : "") + result.text();
      scope.stopAll(new Stop(Outcome.Status.EFFECT_UNKNOWN, why, cause));
    }
    return result;
  }

  private Attempts attempt(
      String path, ToolCall call, @Nullable ToolSpec spec, Consumer<ToolResult> giveUp) {
    if (spec == null) {
      return Attempts.of(tools.call(call.name(), call.arguments()));
    }
    ToolCall approved = journal.approved(path).orElse(null);
    Optional<Workers> workers = scope.host().workers(scope);
    // An agent's loop stays here, and its own calls go to the workers.
    if (workers.isPresent() && (Effects.takesTurn(spec) || spec.timeout().isPresent())) {
      return workers.get().call(path, call, spec, Effects.isRepeatable(spec), approved);
    }
    return new SupervisedCall(scope, place, path, call, spec, context, approved, giveUp)
        .make(tools, settings.attempts());
  }

  private Event.ToolEnded ended(Event.ToolStarted started, ToolResult result, State state) {
    return new Event.ToolEnded(started, scope.now(), result, state);
  }

  private static boolean isSame(ToolCall one, ToolCall other) {
    return one.name().equals(other.name()) && one.arguments().equals(other.arguments());
  }

  private Observation observe(
      ToolCall asked, ToolCall call, @Nullable ToolSpec spec, ToolResult result) {
    failedEffects.note(call, spec, result);
    boolean isAnswer = spec != null && spec.returnDirect() && !result.isError();
    boolean isRepeat = repeats.isRepeat(call, result, spec != null && !spec.readOnly());
    return new Observation(asked, result, settings.maxResultChars(), isRepeat, isAnswer);
  }
}
