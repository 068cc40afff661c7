package dev.tenon.agent.rewoo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaDefs;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Map;

/** The schemas that hold a planner to the form of a plan. */
final class PlanSchemas {
  private static final String ID = "^E[1-9][0-9]{0,3}$";
  private static final String PATH = "(\\.[A-Za-z_][A-Za-z0-9_]*|\\[[0-9]{1,9}\\])*$";
  private static final String REFERENCE = "^#E[1-9][0-9]{0,3}" + PATH;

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
   * For a guided model: a short plan, each of whose steps says what it is about as given here. In a
   * first plan they are numbered in order and refer only backwards, since such a model cannot mend
   * a circle when told of it. A later plan goes on from the steps of those before.
   *
   * @param mostSteps up to 10
   */
  static String guided(List<ToolSpec> tools, ObjectNode subject, int mostSteps, boolean isFirst) {
    SchemaDefs defs = new SchemaDefs();
    List<ObjectNode> steps = exactSteps(tools, defs);
    defs.defs().set("subject", subject);
    for (ObjectNode step : steps) {
      step.withObjectProperty("properties").putObject("plan").put("$ref", "#/$defs/subject");
    }
    ObjectNode plan = plan(SchemaDefs.anyOf(steps));
    ObjectNode list = plan.withObjectProperty("properties").withObjectProperty("steps");
    list.put("maxItems", mostSteps);
    for (int number = 1; isFirst && number <= mostSteps; number++) {
      list.withArrayProperty("prefixItems").add(numbered(steps, number));
    }
    return defs.write(plan);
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
        properties.withObject("/after/items").put("pattern", "^" + earlier + "$");
        limitReferences(step, "^#" + earlier + PATH);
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

  private static void limitReferences(JsonNode schema, String pattern) {
    if (isReference(schema)) {
      ((ObjectNode) schema).put("pattern", pattern);
    }
    schema.forEach(part -> limitReferences(part, pattern));
  }

  private static boolean isReference(JsonNode schema) {
    return REFERENCE.equals(schema.path("pattern").textValue());
  }

  private static List<ObjectNode> exactSteps(List<ToolSpec> tools, SchemaDefs defs) {
    List<ObjectNode> steps =
        tools.stream()
            .map(tool -> step(List.of(tool.name()), openInside(defs.embed(tool))))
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
