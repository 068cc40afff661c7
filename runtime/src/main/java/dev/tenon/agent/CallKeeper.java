package dev.tenon.agent;

import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The journal's side of one run's tool calls: what became of each before, and which must wait. */
final class CallKeeper {
  private final @Nullable Recorder recorder;
  private final Scope scope;
  private final StepKeeper steps;

  CallKeeper(@Nullable Recorder recorder, Scope scope, StepKeeper steps) {
    this.recorder = recorder;
    this.scope = scope;
    this.steps = steps;
  }

  /** The result in the event that ended a step, if that step made this call. */
  static Optional<ToolResult> resultOf(ToolCall call, Event end) {
    return end instanceof Event.ToolEnded ended && isSame(ended.call(), call)
        ? Optional.of(ended.result())
        : Optional.empty();
  }

  /** Whether the call still waits for a decision. It refuses one that is not as it was. */
  boolean isHeld(String path, ToolCall call, @Nullable ToolSpec spec) {
    PastCall past = pastOf(path).orElse(null);
    if (past == null) {
      return false;
    }
    if (!isSame(past.call(), call)) {
      throw steps.strayed(path);
    }
    if (past.given().isEmpty() && !past.signature().equals(Recorder.signature(spec))) {
      throw steps.refuse(
          "The parameters of " + call.name() + " have changed since it was called, or it is gone.");
    }
    return past.isHeld();
  }

  /** Whether an earlier attempt at the run began this step's call. */
  boolean hasBegun(String path) {
    return pastOf(path).isPresent();
  }

  /** The result that a person gave in the tool's place. */
  Optional<ToolResult> given(String path) {
    return pastOf(path).flatMap(PastCall::given);
  }

  /** The exact call that a person approved for this step, if one did. */
  @Nullable ToolCall approved(String path) {
    return pastOf(path)
        .flatMap(PastCall::approved)
        .map(call -> ToolCall.of(call.name(), call.arguments()))
        .orElse(null);
  }

  /**
   * Whether the call needs a decision, or is an agent that waits for one, in a run that can pause.
   */
  boolean waits(ToolResult result) {
    return recorder != null && (Held.in(result).isPresent() || nestedRunWaits(result));
  }

  void hold(String path, ToolResult result) {
    Held.in(result)
        .ifPresent(held -> scope.record(journal -> journal.hold(path, held.reason(), held.call())));
  }

  /** A run that a tool starts with a journal of its own is not part of this one. */
  private boolean nestedRunWaits(ToolResult result) {
    return result.cause().orElse(null) instanceof RunFailedException failed
        && failed.outcome().status() == Outcome.Status.WAITING
        && failed.outcome().events().stream()
            .anyMatch(event -> event.path().startsWith(scope.path() + "/"));
  }

  private Optional<PastCall> pastOf(String path) {
    return Optional.ofNullable(recorder).map(journal -> journal.past().calls().get(path));
  }

  private static boolean isSame(ToolCall one, ToolCall other) {
    return one.name().equals(other.name()) && one.arguments().equals(other.arguments());
  }
}
