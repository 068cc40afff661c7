package dev.tenon.agent.rewoo.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Run;
import dev.tenon.agent.rewoo.expression.Template;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One step of a plan: a call of a tool, or an extraction.
 *
 * @param id such as {@code E1}
 * @param tool {@link #EXTRACT} for an extraction
 * @param extract the schema of the value that a model is to find in the input
 * @param after the steps that it waits for without using their results
 */
public record PlanStep(
    String id,
    String purpose,
    String tool,
    Optional<JsonNode> extract,
    Input input,
    Optional<Input> forEach,
    Optional<Template> when,
    List<String> after) {

  /** What stands for the tool of an extraction. */
  public static final String EXTRACT = "extract";

  /** Which steps reach each argument, the condition and the list. */
  public Reach reach() {
    return Reach.of(this);
  }

  /** The ids of the steps whose results it uses. */
  public Set<String> references() {
    return reach().all();
  }

  /** The ids of all the steps that it depends on. */
  public Set<String> needs() {
    Set<String> ids = references();
    ids.addAll(after);
    return ids;
  }

  /** Its tool. Empty for an extraction, and for a tool that does not exist. */
  public Optional<ToolSpec> toolIn(Run run) {
    return extract.isPresent() ? Optional.empty() : run.tool(tool);
  }

  /** Whether it is exactly one call of a tool, whatever other steps give. */
  public boolean isOneCall() {
    return extract.isEmpty() && forEach.isEmpty() && when.isEmpty();
  }

  /** Whether its condition can differ from item to item. Any other is asked before the list. */
  public boolean asksEachItem() {
    return when.filter(test -> test.names().contains(Template.ITEM)).isPresent();
  }

  /**
   * Whether the two differ at most in their ids, what they wait for, and words that no model gets.
   */
  public boolean doesTheSameAs(PlanStep other) {
    return tool.equals(other.tool)
        && extract.equals(other.extract)
        && (extract.isEmpty() || purpose.equals(other.purpose))
        && input.equals(other.input)
        && forEach.equals(other.forEach)
        && when.equals(other.when);
  }

  /** This step with another input. */
  public PlanStep withInput(Input other) {
    return new PlanStep(id, purpose, tool, extract, other, forEach, when, after);
  }

  /** This step, waiting only for the results that it uses. */
  public PlanStep withoutAfter() {
    return new PlanStep(id, purpose, tool, extract, input, forEach, when, List.of());
  }

  /** As a planner would write it. */
  public ObjectNode toJson() {
    ObjectNode step = Json.object().put("id", id).put("plan", purpose);
    forEach.ifPresent(list -> step.set("forEach", list.json()));
    when.ifPresent(test -> step.put("when", test.toString()));
    extract.ifPresentOrElse(schema -> step.set(EXTRACT, schema), () -> step.put("tool", tool));
    step.set("input", input.json());
    if (!after.isEmpty()) {
      after.forEach(step.putArray("after")::add);
    }
    return step;
  }
}
