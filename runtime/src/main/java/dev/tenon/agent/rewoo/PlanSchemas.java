package dev.tenon.agent.rewoo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaDefs;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The schemas that hold a planner to the form of a plan. */
record PlanSchemas(PlanForm form) {
  private static final String ID = "^E[1-9][0-9]{0,3}$";
  private static final String PATH =
      "E[1-9][0-9]{0,3}(\\.[A-Za-z_][A-Za-z0-9_]*|\\[[0-9]{1,9}\\])*";
  private static final String REFERENCE = "^#" + PATH + "$";
  private static final String EXPRESSION = "^#(" + PATH + "|\\{.+\\})$";

  /**
   * One that ties each tool to its input, then two that hold only the names, for providers that
   * take less.
   */
  List<String> of(List<ToolSpec> tools) {
    if (tools.isEmpty()) {
      return List.of();
    }
    SchemaDefs defs = new SchemaDefs();
    List<ObjectNode> steps = exactSteps(tools, defs);
    List<String> names = tools.stream().map(ToolSpec::name).toList();
    return List.of(
        defs.write(plan(SchemaDefs.anyOf(withExtraction(steps)))),
        byName(names, SchemaDefs.type("object").put("additionalProperties", true)),
        byName(names, text("A JSON object")));
  }

  private String byName(List<String> tools, ObjectNode input) {
    ObjectNode call = call(tools, input);
    return Json.write(
        plan(form.offersFull() ? SchemaDefs.anyOf(withExtraction(List.of(call))) : call));
  }

  private List<ObjectNode> exactSteps(List<ToolSpec> tools, SchemaDefs defs) {
    List<ObjectNode> steps =
        tools.stream()
            .map(tool -> call(List.of(tool.name()), openInside(defs.embed(tool.inputSchema()))))
            .toList();
    defs.defs().forEach(this::openInside);
    return steps;
  }

  /** No strict mode can describe a schema, so the planner writes one as text. */
  private List<ObjectNode> withExtraction(List<ObjectNode> calls) {
    ObjectNode extraction =
        step(PlanStep.EXTRACT, text("A JSON Schema, as JSON text"), SchemaDefs.type("string"));
    return form.offersFull()
        ? Stream.concat(calls.stream(), Stream.of(extraction)).toList()
        : calls;
  }

  private ObjectNode plan(ObjectNode step) {
    ObjectNode properties = Json.object().set("steps", SchemaDefs.type("array").set("items", step));
    ObjectNode plan = SchemaDefs.object(properties);
    if (form.offersFull() && form.mayAnswer()) {
      properties.set("answer", SchemaDefs.type("string"));
    }
    return plan;
  }

  private ObjectNode call(List<String> tools, JsonNode input) {
    return step("tool", SchemaDefs.oneOf(tools), input);
  }

  private ObjectNode step(String kind, ObjectNode action, JsonNode input) {
    ObjectNode id = SchemaDefs.type("string").put("pattern", ID);
    ObjectNode properties = Json.object();
    properties.set("id", id);
    properties.set("plan", SchemaDefs.type("string"));
    properties.set(kind, action);
    properties.set("input", input);
    ObjectNode step = SchemaDefs.object(properties);
    // Added last, so that they are not required.
    if (form.offersFull()) {
      properties.set("forEach", SchemaDefs.type("string"));
      properties.set("when", SchemaDefs.type("string"));
    }
    properties.set("after", SchemaDefs.type("array").set("items", id));
    return step;
  }

  private static ObjectNode text(String description) {
    return SchemaDefs.type("string").put("description", description);
  }

  /** Allows a reference in every slot inside this schema. */
  private JsonNode openInside(JsonNode schema) {
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      property.setValue(open(property.getValue()));
    }
    for (String keyword : List.of("items", "additionalProperties")) {
      if (schema.path(keyword).isObject()) {
        ((ObjectNode) schema).set(keyword, open(schema.get(keyword)));
      }
    }
    schema.path("anyOf").forEach(this::openInside);
    schema.path("oneOf").forEach(this::openInside);
    return schema;
  }

  private JsonNode open(JsonNode schema) {
    if (!schema.isObject() || schema.isEmpty()) {
      return schema;
    }
    // Any text may hold references, so no pattern, format or length can be asked of it yet.
    if (schema.path("type").asText().equals("string")
        && !schema.has("enum")
        && !schema.has("const")) {
      return SchemaDefs.type("string");
    }
    String pattern = form.offersFull() ? EXPRESSION : REFERENCE;
    return SchemaDefs.anyOf(
        List.of(openInside(schema), SchemaDefs.type("string").put("pattern", pattern)));
  }
}
