package dev.tenon.agent.rewoo.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Run;
import dev.tenon.agent.Tracking;
import dev.tenon.agent.rewoo.check.Flow;
import dev.tenon.agent.rewoo.check.Flow.Approval;
import dev.tenon.agent.rewoo.check.Mark;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.internal.Json;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Overlap;
import dev.tenon.tool.ToolCall;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where untrusted text will go in a plan, as far as its tools say so before it runs. A tool that
 * runs an agent in its own code tells only by its result, so each step is weighed again at its
 * turn.
 */
public final class Flows {
  private final Run run;
  private final Map<String, Mark> marks = new HashMap<>();
  private final Map<PlanStep, Flow> toRun = new LinkedHashMap<>();

  /** Follows the marks through checked steps, of which each comes after those that it needs. */
  public Flows(Run run, List<PlanStep> steps, Evidence evidence) {
    this.run = run;
    evidence.finishedSteps().keySet().forEach(id -> marks.put(id, evidence.markOf(id)));
    for (PlanStep step : steps) {
      if (!marks.containsKey(step.id())) {
        Flow flow = Flow.of(step, run, this::markOf);
        toRun.put(step, flow);
        marks.put(step.id(), flow.result());
      }
    }
  }

  /** Ends the run now if a call is sure to be refused, so that the plan is not left half done. */
  public void requireApprover() {
    Tracking tracking = run.tracking().orElse(null);
    toRun.forEach(
        (step, flow) -> {
          if (tracking != null && step.extract().isEmpty()) {
            ToolCall call = ToolCall.of(step.tool(), Json.write(step.input().json()));
            String refusal =
                tracking
                    .refusal(call, flow.influences(), flow.approval() != Approval.NONE)
                    .orElse(null);
            if (refusal != null) {
              throw run.fail(
                  Status.TOOL_FAILED, "The plan was not started. #" + step.id() + ": " + refusal);
            }
          }
        });
  }

  /**
   * An effect that is held keeps its place among the others, as one that requires approval does.
   */
  Overlap overlapOf(PlanStep step) {
    Overlap own = step.toolIn(run).map(Overlap::of).orElse(Overlap.READ);
    return own == Overlap.EFFECT && flowOf(step).approval() == Approval.CALL ? Overlap.ALONE : own;
  }

  /** Adds what listeners are told of the step: its marked edges, its sources, and why it waits. */
  void describe(PlanStep step, ObjectNode node) {
    step.references().stream()
        .filter(id -> !markOf(id).isTrusted())
        .forEach(id -> node.withArrayProperty("untrustedNeeds").add(id));
    markOf(step.id()).sources().forEach(name -> node.withArrayProperty("untrusted").add(name));
    Flow flow = flowOf(step);
    if (flow.approval() != Approval.NONE) {
      node.put("needsApproval", Influence.describe(flow.influences()));
    }
  }

  private Flow flowOf(PlanStep step) {
    return toRun.getOrDefault(step, Flow.NONE);
  }

  private Mark markOf(String id) {
    return marks.getOrDefault(id, Mark.NONE);
  }
}
