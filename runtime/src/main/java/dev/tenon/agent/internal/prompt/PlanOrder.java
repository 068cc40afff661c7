package dev.tenon.agent.internal.prompt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Run;
import dev.tenon.internal.Schema;
import dev.tenon.internal.SchemaDefs;
import dev.tenon.internal.SchemaTree;
import dev.tenon.model.ChatRequest;
import dev.tenon.tool.ToolSpec;
import java.util.List;

/**
 * For a small model that makes calls. It follows the loops' own prompts, but cannot mend a plan
 * when told of a fault. So the steps of its first plan are numbered in order, wait only for earlier
 * ones, and take no part of a result that has none.
 */
final class PlanOrder implements RequestEditor {
  /** How the pattern of a reference starts in a plan's schema. */
  private static final String REFERENCE = "^#E[1-9][0-9]{0,3}";

  private static final String TEXT_WITHOUT_PARTS =
      "^([^#]|#[^E]|#E[^0-9]|#E[0-9]+[^.\\[0-9])*(#|#E[0-9]*)?$";

  /** A pattern names the steps before this one by their one digit. Later steps are left free. */
  private static final int MOST_NUMBERED = 10;

  @Override
  public ChatRequest plan(ChatRequest request, Run run, boolean isFirst) {
    return isFirst ? Edits.tighten(request, plan -> inOrder(plan, run.tools())) : request;
  }

  /** The schemas of the properties of a step: one for each tool, in the tools' order. */
  static List<ObjectNode> stepsOf(ObjectNode plan) {
    return propertiesOfEach(plan.at("/properties/steps/items"));
  }

  /** Gives each of the first steps its id, and lets it refer only to those before it. */
  static ObjectNode numberSteps(ObjectNode plan, int count) {
    for (int number = 1; number <= count; number++) {
      JsonNode anyStep = plan.at("/properties/steps/items").deepCopy();
      for (ObjectNode step : propertiesOfEach(anyStep)) {
        place(step, number);
      }
      plan.withArray("/properties/steps/prefixItems").add(anyStep);
    }
    return plan;
  }

  private static ObjectNode inOrder(ObjectNode plan, List<ToolSpec> tools) {
    List<ObjectNode> steps = stepsOf(plan);
    boolean noParts = tools.stream().noneMatch(PlanOrder::resultHasParts);
    boolean noEffects = tools.stream().allMatch(ToolSpec::readOnly);
    for (int i = 0; i < steps.size(); i++) {
      // A call with effects must not get a whole result where a part was meant.
      if (noParts && tools.get(i).readOnly()) {
        SchemaTree.visit(steps.get(i).path("input"), PlanOrder::allowNoParts);
      }
      if (noEffects) {
        steps.get(i).remove("after");
      }
    }
    return numberSteps(plan, MOST_NUMBERED);
  }

  private static void place(ObjectNode step, int number) {
    step.set("id", SchemaDefs.oneOf(List.of("E" + number)));
    if (number == 1) {
      step.remove("after");
      SchemaTree.visit(step.path("input"), PlanOrder::allowNoReference);
      return;
    }
    String earlier = "E[1-" + (number - 1) + "]";
    if (step.has("after")) {
      step.withObject("/after/items").put("pattern", "^" + earlier + "$");
    }
    SchemaTree.visit(step.path("input"), schema -> allowOnly(earlier, schema));
  }

  private static void allowNoParts(ObjectNode schema) {
    if (isReference(schema)) {
      schema.put("pattern", REFERENCE + "$");
    } else if (schema.equals(SchemaDefs.type("string"))) {
      schema.put("pattern", TEXT_WITHOUT_PARTS);
    }
  }

  private static void allowNoReference(ObjectNode schema) {
    if (schema.path("anyOf") instanceof ArrayNode choices) {
      choices.removeIf(PlanOrder::isReference);
    }
  }

  private static void allowOnly(String ids, ObjectNode schema) {
    if (isReference(schema)) {
      schema.put("pattern", schema.path("pattern").asText().replace(REFERENCE, "^#" + ids));
    }
  }

  private static boolean isReference(JsonNode schema) {
    return schema.path("pattern").asText().startsWith(REFERENCE);
  }

  private static boolean resultHasParts(ToolSpec tool) {
    Schema result = Schema.parse(tool.outputSchema());
    return result.allows("object") || result.allows("array");
  }

  private static List<ObjectNode> propertiesOfEach(JsonNode union) {
    return union
        .path("anyOf")
        .valueStream()
        .map(one -> one.withObjectProperty("properties"))
        .toList();
  }
}
