package dev.tenon.agent.internal.run;

import dev.tenon.agent.AgentTools;
import dev.tenon.agent.Event;
import dev.tenon.agent.Observation;
import dev.tenon.agent.Task;
import dev.tenon.agent.spi.NeverApproves;
import dev.tenon.internal.Pending;
import dev.tenon.tool.Overlap;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether, when and where each tool call of one run is made, on its loop's thread. */
final class ToolCaller {
  private final AgentTools settings;
  private final CallSetup setup;
  private final Scope scope;
  private final Mailbox mailbox;
  private final CallIds ids;
  private final Floor floor;
  private final RepeatGuard repeats;
  private final RecentEffects effects;
  private final FailedEffects failedEffects = new FailedEffects();
  private final Replay.Calls journal;
  private final EditedCalls edits;
  private final CallGuard guard;
  private final Toolset tools;
  private final List<ToolSpec> shown;

  ToolCaller(
      AgentTools settings,
      Task task,
      Placement place,
      Scope scope,
      Mailbox mailbox,
      CallIds ids,
      Floor floor) {
    this.settings = settings;
    this.scope = scope;
    this.mailbox = mailbox;
    this.ids = ids;
    this.floor = floor;
    this.journal = scope.replay().calls();
    this.edits = new EditedCalls(scope);
    this.repeats = new RepeatGuard(settings.polling(), !scope.host().keepsFirstRules());
    this.effects = new RecentEffects(scope.agent().spec().model(), task.input());
    Toolset own = settings.callable(place.toolFilter());
    Toolset handoffs = floor.tools();
    this.tools =
        Interceptors.around(
            settings.handoffs().isEmpty() ? own : Toolset.join(own, handoffs), place.hooks());
    for (Event.ToolEnded ended : floor.earlierEffects()) {
      ToolSpec spec = tools.spec(ended.call().name()).orElse(null);
      failedEffects.note(ended.call(), spec, ended.result());
      effects.inherit(ended, spec);
    }
    this.setup = new CallSetup(scope, place, tools, task.context(), settings.attempts());
    this.guard = new CallGuard(setup);
    this.shown =
        Stream.concat(
                settings.shown(place.toolFilter(), task.input()).stream(),
                handoffs.specs().stream())
            .toList();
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
    return tools.check(
        real.name(),
        real.arguments(),
        setup.context().withMedia(scope.media()).with(Pending.class, Pending.ALLOWED));
  }

  /** False if nothing is known that could approve a call of the tool, or one that it nests. */
  boolean mayBeApproved(ToolSpec tool) {
    return scope.replay().steps().areKept()
        || setup.context().approvals().stream()
            .anyMatch(given -> given.name().equals(tool.name()) || Effects.isAgent(tool))
        || !scope.hooks().toolInterceptors().stream().allMatch(NeverApproves.class::isInstance);
  }

  /** Marks that the model is about to see the results so far. */
  void beginRound() {
    floor.leaveIfAsked();
    repeats.beginRound();
    edits.beginRound();
    guard.beginRound();
  }

  StartedStep<Observation> start(String path, ToolCall given, Caution caution) {
    ToolCall asked = given.id().isBlank() ? ids.distinct(given) : given;
    ToolCall real = resolve(asked);
    ToolCall call = guard.screen(path, real);
    if (!call.equals(real)) {
      edits.rewritten(real, call);
    }
    ToolSpec spec =
        tools
            .spec(call.name())
            .map(caution::applyTo)
            .map(tool -> edits.applyTo(tool, call))
            .orElse(null);
    Function<ToolResult, Observation> observe = result -> observe(path, asked, call, spec, result);
    StartedStep<Observation> started =
        mailbox
            .steps()
            .start(
                path,
                end ->
                    end instanceof Event.ToolEnded ended
                            && CallIds.areAlike(ended.call(), edits.of(path, call).orElse(call))
                        ? observe.apply(ended.result())
                        : null,
                seen -> journal.waits(seen.result()),
                step -> launchUnlessMade(step, call, spec, observe));
    effects.add(started, call, spec);
    floor.started(started, call.name());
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
              scope.charge(budget -> budget.refuseCalls(1), Budget::addCall);
              new ToolStep(setup, edits, guard, step.path(), call, spec).repeat(result);
              mailbox.end(step, () -> observe.apply(result));
            },
            () -> launch(step, call, spec, observe));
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
    ToolStep work = new ToolStep(setup, edits, guard, step.path(), call, spec);
    Consumer<ToolResult> leftBehind = late -> mailbox.end(step, () -> observe.apply(late));
    Job job = mailbox.job(step, () -> work.run(leftBehind), observe);
    if (spec == null || !Effects.takesTurn(spec)) {
      mailbox.threadFor(step).execute(job);
      return;
    }
    Executor thread = threadFor(step, spec);
    Runnable endTurn =
        setup.place().gate().admit(scope, Overlap.of(spec), () -> thread.execute(job));
    // A loop that stops for this result gets to do so before a waiting call takes the turn.
    mailbox.afterLoopHasSeen(step, endTurn);
  }

  /**
   * A tool that is left behind on the loop's thread would take the loop along. That does no harm if
   * it has effects, since its timeout ends the run. After a read, the loop must go on.
   */
  private Executor threadFor(StartedStep<?> step, ToolSpec spec) {
    Executor callers = setup.place().toolThread();
    if (callers != null) {
      return callers;
    }
    return spec.readOnly() && CallTimer.hasDefaultTimeout(spec, scope.hooks().toolTimeout())
        ? scope.host().threads()
        : mailbox.threadFor(step);
  }

  private Observation observe(
      String path, ToolCall asked, ToolCall call, @Nullable ToolSpec spec, ToolResult result) {
    ToolCall edited = edits.of(path, call).orElse(null);
    Observation seen = observe(asked, edited == null ? call : edited, spec, result);
    if (edited != null) {
      edits.seen(call, edited);
      seen = seen.withEdit(edited);
    } else if (!call.equals(resolve(asked))) {
      seen = seen.withRewrite(call);
    }
    return spec != null && Effects.isAgent(spec)
        ? seen.withEditsWithin(edits.seenWithin(path))
        : seen;
  }

  private Observation observe(
      ToolCall asked, ToolCall call, @Nullable ToolSpec spec, ToolResult result) {
    failedEffects.note(call, spec, result);
    boolean isAnswer = spec != null && spec.returnDirect() && !result.isError();
    boolean isRepeat = repeats.isRepeat(call, result, spec != null && !spec.readOnly());
    return new Observation(asked, result, settings.maxResultChars(), isRepeat, isAnswer);
  }
}
