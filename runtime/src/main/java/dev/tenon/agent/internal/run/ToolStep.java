package dev.tenon.agent.internal.run;

import dev.tenon.agent.Event;
import dev.tenon.agent.Event.ToolEnded.State;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.spi.Attempts;
import dev.tenon.agent.spi.Held;
import dev.tenon.agent.spi.Stop;
import dev.tenon.agent.spi.Workers;
import dev.tenon.internal.Edit;
import dev.tenon.model.Usage;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One tool call as a step of its run: its events, and what its end says about its effect. */
final class ToolStep {
  private static final int MOST_EDITS = 10;

  private final CallSetup setup;
  private final Scope scope;
  private final Replay.Calls journal;
  private final String path;
  private final EditedCalls edits;
  private final CallGuard guard;
  private final ToolCall asked;
  private final @Nullable ToolSpec spec;
  private final boolean hasEffect;
  private volatile ToolCall call;

  /** The spec is null for a tool that does not exist. */
  ToolStep(
      CallSetup setup,
      EditedCalls edits,
      CallGuard guard,
      String path,
      ToolCall call,
      @Nullable ToolSpec spec) {
    this.setup = setup;
    this.scope = setup.scope();
    this.journal = scope.replay().calls();
    this.path = path;
    this.edits = edits;
    this.guard = guard;
    this.asked = call;
    this.call = call;
    this.spec = spec;
    this.hasEffect = spec != null && Effects.takesTurn(spec) && !spec.readOnly();
  }

  /**
   * Makes the call, on this thread. If an approver changes it, it starts anew.
   *
   * @param leftBehind is given the result, on another thread, if the tool does not heed its timeout
   */
  ToolResult run(Consumer<ToolResult> leftBehind) {
    ToolResult result = attempt(leftBehind);
    for (int i = 0; i < MOST_EDITS && result.cause().orElse(null) instanceof Edit; i++) {
      result = attempt(leftBehind);
    }
    return result;
  }

  private ToolResult attempt(Consumer<ToolResult> leftBehind) {
    call = edits.of(path, asked).orElse(asked);
    Optional<ToolResult> inToolsPlace =
        journal.given(path).or(() -> guard.refusal(path, call, !call.equals(asked)));
    Event.ToolStarted started =
        new Event.ToolStarted(scope.stamp(path), call, spec, spec != null && Effects.hasOwn(spec));
    scope
        .timeline()
        .begin(
            started,
            hasEffect ? call : null,
            stop ->
                ended(
                    started,
                    ToolResult.error(Failure.FAILED, "Interrupted. " + stop.reason()),
                    State.UNFINISHED));
    Consumer<ToolResult> giveUp = late -> leftBehind.accept(end(started, Attempts.of(late)));
    Attempts made =
        inToolsPlace
            .map(given -> new Attempts(given, false))
            .orElseGet(() -> scope.spans().within(path, () -> make(giveUp)));
    scope.timeline().pay(path, made.usage());
    return end(started, made);
  }

  /** Gives the result of the same call, which has had its effect, and runs nothing. */
  void repeat(ToolResult result) {
    Event.ToolStarted started = new Event.ToolStarted(scope.stamp(path), call, spec, false);
    String note = call.name() + " was not made again: the same call has had its effect.";
    scope.timeline().begin(started, null, stop -> ended(started, result, State.SETTLED));
    scope.note(path, Event.Note.Kind.CORRECTION, note);
    scope.timeline().end(ended(started, result, State.SETTLED), Usage.NONE, true);
  }

  private Attempts make(Consumer<ToolResult> giveUp) {
    if (spec == null) {
      return Attempts.of(setup.tools().call(call.name(), call.arguments()));
    }
    ToolCall approved = edits.approved(path).orElse(null);
    List<Question.Answered> answers = journal.answers(path);
    Optional<Workers> workers = scope.host().workers(scope);
    // An agent's loop stays here, and its own calls go to the workers.
    if (workers.isPresent() && (Effects.takesTurn(spec) || spec.timeout().isPresent())) {
      return workers.get().call(path, call, spec, Effects.isRepeatable(spec), approved, answers);
    }
    return new SupervisedCall(setup, path, call, spec, approved, answers, giveUp).make();
  }

  private ToolResult end(Event.ToolStarted started, Attempts made) {
    // An interceptor or a person may have given the result in the tool's place.
    boolean untrusted = spec != null && spec.untrusted() && made.result().ran();
    ToolResult result =
        heldIfItWaits(scope.files().admit(made.result(), path))
            .withUntrustedSources(untrusted ? List.of(call.name()) : List.of());
    boolean effectUnknown = hasEffect && made.timedOut() && result.isError();
    boolean waits = journal.waits(result);
    Optional<Held> held = waits ? Held.in(result) : Optional.empty();
    held.ifPresent(why -> journal.hold(path, why, spec == null ? List.of() : spec.influences()));
    if (result.cause().orElse(null) instanceof Edit edit) {
      edits.add(path, call, edit);
      waits = true;
    }
    // An error may be the doing of an interrupt, which can reach the tool before it stops the run.
    boolean interrupted =
        result.isError()
            && (scope.isStopped()
                || (setup.place().toolThread() != null && Thread.currentThread().isInterrupted()));
    boolean known = !effectUnknown && !interrupted;
    State state =
        held.isPresent() ? State.HELD : known && !waits ? State.SETTLED : State.UNFINISHED;
    scope.timeline().end(ended(started, result, state), Usage.NONE, known);
    if (effectUnknown) {
      // With a cause it was no plain timeout, but a lost connection, say.
      Throwable cause = result.cause().orElse(null);
      String why = (cause == null ? call.name() + " timed out. " : "") + result.text();
      scope.stopAll(new Stop(Outcome.Status.EFFECT_UNKNOWN, why, cause));
    }
    return result;
  }

  private ToolResult heldIfItWaits(ToolResult result) {
    if (spec == null || !result.isError() || !scope.replay().steps().areKept()) {
      return result;
    }
    return Held.ifItWaits(result, call, Effects.isRepeatable(spec), !call.equals(asked))
        .withUntrustedSources(result.untrustedSources());
  }

  private Event.ToolEnded ended(Event.ToolStarted started, ToolResult result, State state) {
    return new Event.ToolEnded(started, scope.now(), result, state);
  }
}
