package dev.tenon.agent.rewoo.run;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Step;
import dev.tenon.agent.rewoo.read.Input;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.internal.Json;
import java.util.List;
import java.util.Optional;

/**
 * A plan that has passed its check.
 *
 * @param planning the model call that wrote it
 * @param steps in the order written, except that each comes after those it needs
 * @param answer what takes the solver's place
 * @param flows where untrusted text will go in it
 * @param started the calls that its steps may take over
 * @param firstRules whether it retraces a journal of release 0.1.0, which made no read again and
 *     compared calls by their JSON
 */
public record Plan(
    Step<?> planning,
    List<PlanStep> steps,
    Optional<Input> answer,
    Flows flows,
    StartedCalls started,
    boolean firstRules) {

  /** For listeners, with the edges of the graph. */
  public String toJson() {
    ObjectNode plan = Json.object().put("path", planning.path());
    ArrayNode listed = plan.putArray("steps");
    for (PlanStep step : steps) {
      ObjectNode node = step.toJson();
      step.needs().forEach(node.putArray("needs")::add);
      flows.describe(step, node);
      listed.add(node);
    }
    return withAnswer(plan);
  }

  /** As a planner would write it. */
  public String toReply() {
    ObjectNode plan = Json.object();
    plan.putArray("steps").addAll(steps.stream().map(PlanStep::toJson).toList());
    return withAnswer(plan);
  }

  private String withAnswer(ObjectNode plan) {
    answer.ifPresent(written -> plan.set("answer", written.json()));
    return Json.write(plan);
  }
}
