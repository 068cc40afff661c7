package dev.tenon.agent.rewoo;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Step;
import dev.tenon.internal.Json;
import java.util.List;
import java.util.Optional;

/**
 * A plan that has passed its check.
 *
 * @param planning the model call that wrote it
 * @param steps in the order written, except that each comes after those it needs
 * @param started the calls that its steps may take over
 * @param firstRules whether it retraces a journal of release 0.1.0, which made no read again and
 *     compared calls by their JSON
 */
record Plan(Step<?> planning, List<PlanStep> steps, StartedCalls started, boolean firstRules) {

  Optional<PlanStep> last() {
    return steps.isEmpty() ? Optional.empty() : Optional.of(steps.get(steps.size() - 1));
  }

  /** For listeners, with the edges of the graph. */
  String toJson() {
    ObjectNode plan = Json.object().put("path", planning.path());
    ArrayNode listed = plan.putArray("steps");
    for (PlanStep step : steps) {
      ObjectNode node = step.toJson();
      step.needs().forEach(node.putArray("needs")::add);
      listed.add(node);
    }
    return Json.write(plan);
  }

  /** As a planner would write it. */
  String toReply() {
    return Json.write(
        Json.object()
            .set("steps", Json.array().addAll(steps.stream().map(PlanStep::toJson).toList())));
  }
}
