package dev.tenon.agent.rewoo.run;

import dev.tenon.agent.Observation;
import dev.tenon.agent.Run;
import dev.tenon.agent.Step;
import dev.tenon.agent.rewoo.check.Flow;
import dev.tenon.tool.ToolCall;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One call or extraction of a step. A step with {@code forEach} has one for each item. */
final class Part {
  final Finding finding;

  /** The item's place in the list. */
  final int index;

  /** For an extraction, its arguments are the text. */
  final ToolCall call;

  /** The call, once it has begun. One that began before this plan ran may stand for it. */
  @Nullable Step<Observation> begun;

  @Nullable Observation seen;

  /** The part that had this very call first, if a later plan named it again. */
  @Nullable Part sameAs;

  Part(Finding finding, int index, String input) {
    this.finding = finding;
    this.index = index;
    this.call = ToolCall.of(finding.step.tool(), input);
  }

  /** Starts the call, to be held if the flow of its step says so. */
  Step<Observation> start(Run run, Step<?> under, String name) {
    boolean held = finding.flow.approval() == Flow.Approval.CALL;
    return run.tracking()
        .map(tracking -> tracking.startCall(under, name, call, finding.flow.influences(), held))
        .orElseGet(() -> run.startCall(under, name, call));
  }

  /** The call that ran in place of this one, if a person changed it. */
  Optional<ToolCall> edited() {
    return Optional.ofNullable(seen).flatMap(Observation::edited);
  }

  boolean succeeded() {
    return seen != null && !seen.result().isError();
  }
}
