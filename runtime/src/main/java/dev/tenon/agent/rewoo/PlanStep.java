package dev.tenon.agent.rewoo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolCall;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One step of a plan.
 *
 * @param id such as {@code E1}
 * @param after the steps that it waits for without using their results
 */
record PlanStep(String id, String purpose, String tool, Input input, List<String> after) {

  /** The ids of all the steps that it depends on. */
  Set<String> needs() {
    Set<String> ids = references();
    ids.addAll(after);
    return ids;
  }

  /** The ids of the steps whose results it uses. */
  Set<String> references() {
    Set<String> ids = new LinkedHashSet<>();
    input.references().forEach(reference -> ids.add(reference.id()));
    return ids;
  }

  ToolCall call(Input.Values values) throws Unfilled {
    return ToolCall.of(tool, input.filled(values));
  }

  boolean isSameCall(PlanStep other) {
    return tool.equals(other.tool) && input.equals(other.input);
  }

  ObjectNode toJson() {
    ObjectNode step =
        Json.object()
            .put("id", id)
            .put("plan", purpose)
            .put("tool", tool)
            .set("input", input.json());
    if (!after.isEmpty()) {
      after.forEach(step.putArray("after")::add);
    }
    return step;
  }
}
