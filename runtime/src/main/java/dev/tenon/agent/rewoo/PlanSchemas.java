package dev.tenon.agent.rewoo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaDefs;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Map;

/** The schemas that hold a planner to the form of a plan. */
final class PlanSchemas {
  private static final String ID = "^E[1-9][0-9]{0,3}$";
  private static final String REFERENCE =
      "^#E[1-9][0-9]{0,3}(\\.[A-Za-z_][A-Za-z0-9_]*|\\[[0-9]{1,9}\\])*$";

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
