package dev.tenon.agent.rewoo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Schema;
import dev.tenon.internal.SchemaDefs;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Map;

/** The schemas that hold a planner to the form of a plan. */
final class PlanSchemas {
  private static final String ID = "^E[1-9][0-9]{0,3}$";
  private static final String PATH = "(\\.[A-Za-z_][A-Za-z0-9_]*|\\[[0-9]{1,9}\\])*$";
  private static final String REFERENCE_START = "^#E[1-9][0-9]{0,3}";
  private static final String REFERENCE = REFERENCE_START + PATH;
  private static final String TEXT_WITHOUT_PARTS =
      "^([^#]|#[^E]|#E[^0-9]|#E[0-9]+[^.\\[0-9])*(#|#E[0-9]*)?$";

  /** A pattern names the steps before this one by their one digit. Later steps are left free. */
  private static final int MOST_NUMBERED = 10;

  private PlanSchemas() {}

  /**
   * One that ties each tool to its input, then two that hold only the names, for providers that
   * take less.
   */
  static List<String> of(List<ToolSpec> tools) {
    if (tools.isEmpty()) {
      return List.of();
    }
    SchemaDefs defs = new SchemaDefs();
    List<ObjectNode> steps = exactSteps(tools, defs);
    List<String> names = tools.stream().map(ToolSpec::name).toList();
    return List.of(
        defs.write(plan(SchemaDefs.anyOf(steps))),
        Json.write(plan(step(names, SchemaDefs.type("object").put("additionalProperties", true)))),
        Json.write(
            plan(step(names, SchemaDefs.type("string").put("description", "A JSON object")))));
  }

  /**
   * For a small model's first plan. Such a model cannot mend a fault when told of it, so its steps
   * are numbered in order, wait only for earlier ones, and take no part of a result that has none.
   */
  static String inOrder(List<ToolSpec> tools) {
    SchemaDefs defs = new SchemaDefs();
    List<ObjectNode> steps = exactSteps(tools, defs);
    boolean noParts = tools.stream().noneMatch(PlanSchemas::resultHasParts);
    boolean noEffects = tools.stream().allMatch(ToolSpec::readOnly);
    for (int i = 0; i < steps.size(); i++) {
      ObjectNode properties = steps.get(i).withObjectProperty("properties");
      // A call with effects must not get a whole result where a part was meant.
      if (noParts && tools.get(i).readOnly()) {
        allowNoParts(properties.path("input"));
      }
      if (noEffects) {
        properties.remove("after");
      }
    }
    return defs.write(plan(steps, MOST_NUMBERED));
  }

  /**
   * For a guided model: a short plan, each of whose steps says what it is about as given here. A
   * first plan is numbered in order. A later one goes on from the steps of those before.
   */
  static String guided(List<ToolSpec> tools, ObjectNode subject, int mostSteps, boolean isFirst) {
    SchemaDefs defs = new SchemaDefs();
    List<ObjectNode> steps = exactSteps(tools, defs);
    defs.defs().set("subject", subject);
    for (ObjectNode step : steps) {
      step.withObjectProperty("properties").putObject("plan").put("$ref", "#/$defs/subject");
    }
    ObjectNode plan = plan(steps, isFirst ? mostSteps : 0);
    plan.withObject("/properties/steps").put("maxItems", mostSteps);
    return defs.write(plan);
  }

  private static ObjectNode plan(List<ObjectNode> steps, int numbered) {
    ObjectNode plan = plan(SchemaDefs.anyOf(steps));
    for (int number = 1; number <= numbered; number++) {
      plan.withArray("/properties/steps/prefixItems").add(numbered(steps, number));
    }
    return plan;
  }

  private static boolean resultHasParts(ToolSpec tool) {
    Schema result = Schema.parse(tool.outputSchema());
    return result.allows("object") || result.allows("array");
  }

  private static void allowNoParts(JsonNode schema) {
    if (isReference(schema)) {
      ((ObjectNode) schema).put("pattern", REFERENCE_START + "$");
    } else if (schema.equals(SchemaDefs.type("string"))) {
      ((ObjectNode) schema).put("pattern", TEXT_WITHOUT_PARTS);
    } else {
      schema.forEach(PlanSchemas::allowNoParts);
    }
  }

  private static ObjectNode numbered(List<ObjectNode> steps, int number) {
    List<ObjectNode> copies = steps.stream().map(ObjectNode::deepCopy).toList();
    String earlier = "E[1-" + (number - 1) + "]";
    for (ObjectNode step : copies) {
      ObjectNode properties = step.withObjectProperty("properties");
      properties.set("id", SchemaDefs.oneOf(List.of("E" + number)));
      if (number == 1) {
        properties.remove("after");
        dropReferences(step);
      } else {
        if (properties.has("after")) {
          properties.withObject("/after/items").put("pattern", "^" + earlier + "$");
        }
        limitReferences(step, "^#" + earlier);
      }
    }
    return SchemaDefs.anyOf(copies);
  }

  private static void dropReferences(JsonNode schema) {
    if (schema instanceof ArrayNode choices) {
      choices.removeIf(PlanSchemas::isReference);
    }
    schema.forEach(PlanSchemas::dropReferences);
  }

  private static void limitReferences(JsonNode schema, String start) {
    if (isReference(schema)) {
      ((ObjectNode) schema)
          .put("pattern", schema.path("pattern").asText().replace(REFERENCE_START, start));
    }
    schema.forEach(part -> limitReferences(part, start));
  }

  private static boolean isReference(JsonNode schema) {
    return schema.path("pattern").asText().startsWith(REFERENCE_START);
  }

  private static List<ObjectNode> exactSteps(List<ToolSpec> tools, SchemaDefs defs) {
    List<ObjectNode> steps =
        tools.stream()
            .map(tool -> step(List.of(tool.name()), openInside(defs.embed(tool.inputSchema()))))
            .toList();
    defs.defs().forEach(PlanSchemas::openInside);
    return steps;
  }

  private static ObjectNode plan(ObjectNode step) {
    return SchemaDefs.object(
        Json.object().set("steps", SchemaDefs.type("array").set("items", step)));
  }

  private static ObjectNode step(List<String> tools, JsonNode input) {
    ObjectNode id = SchemaDefs.type("string").put("pattern", ID);
    ObjectNode properties = Json.object();
    properties.set("id", id);
    properties.set("plan", SchemaDefs.type("string"));
    properties.set("tool", SchemaDefs.oneOf(tools));
    properties.set("input", input);
    ObjectNode step = SchemaDefs.object(properties);
    // Added last, so that it is not required.
    properties.set("after", SchemaDefs.type("array").set("items", id));
    return step;
  }

  /** Allows a reference in every slot inside this schema. */
  private static JsonNode openInside(JsonNode schema) {
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      property.setValue(open(property.getValue()));
    }
    for (String keyword : List.of("items", "additionalProperties")) {
      if (schema.path(keyword).isObject()) {
        ((ObjectNode) schema).set(keyword, open(schema.get(keyword)));
      }
    }
    schema.path("anyOf").forEach(PlanSchemas::openInside);
    schema.path("oneOf").forEach(PlanSchemas::openInside);
    return schema;
  }

  private static JsonNode open(JsonNode schema) {
    if (!schema.isObject() || schema.isEmpty()) {
      return schema;
    }
    // Any text may hold references, so no pattern, format or length can be asked of it yet.
    if (schema.path("type").asText().equals("string")
        && !schema.has("enum")
        && !schema.has("const")) {
      return SchemaDefs.type("string");
    }
    return SchemaDefs.anyOf(
        List.of(openInside(schema), SchemaDefs.type("string").put("pattern", REFERENCE)));
  }
}
