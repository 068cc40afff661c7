package dev.tenon.agent.react;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaDefs;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;

/** The schemas that hold a reply to the JSON dialect. */
final class StepSchemas {
  // Held to one spelling, a model that means another takes a tool, and does so again and again.
  private static final List<String> NO_TOOL = List.of("None", "none", "FinalAnswer");

  private StepSchemas() {}

  /**
   * One that ties each tool to its input, then a flat one for providers that take no union at the
   * root.
   */
  static List<String> of(List<ToolSpec> tools) {
    return tools.isEmpty() ? List.of(Json.write(finish())) : List.of(exact(tools), flat(tools));
  }

  private static String exact(List<ToolSpec> tools) {
    SchemaDefs defs = new SchemaDefs();
    List<ObjectNode> steps = new ArrayList<>();
    for (ToolSpec tool : tools) {
      ObjectNode properties = withThought();
      properties.set("Action", SchemaDefs.oneOf(List.of(tool.name())));
      properties.set("ActionInput", defs.embed(tool.inputSchema()));
      steps.add(SchemaDefs.object(properties));
    }
    steps.addAll(List.of(finish(), noAction()));
    return defs.write(SchemaDefs.anyOf(steps));
  }

  private static String flat(List<ToolSpec> tools) {
    ObjectNode properties = withThought();
    properties.set("Action", orNull(SchemaDefs.oneOf(tools.stream().map(ToolSpec::name).toList())));
    properties.set(
        "ActionInput", orNull(SchemaDefs.type("string").put("description", "A JSON object")));
    properties.set("FinalAnswer", orNull(SchemaDefs.type("string")));
    return Json.write(SchemaDefs.object(properties));
  }

  private static ObjectNode finish() {
    return SchemaDefs.object(withThought().set("FinalAnswer", SchemaDefs.type("string")));
  }

  /**
   * A model may write the key before it sees that it wants no tool. It must not have to pick one.
   */
  private static ObjectNode noAction() {
    ObjectNode properties = withThought().set("Action", SchemaDefs.oneOf(NO_TOOL));
    return SchemaDefs.object(properties.set("FinalAnswer", SchemaDefs.type("string")));
  }

  private static ObjectNode withThought() {
    return Json.object().set("Thought", SchemaDefs.type("string"));
  }

  private static ObjectNode orNull(ObjectNode schema) {
    return SchemaDefs.anyOf(List.of(schema, SchemaDefs.type("null")));
  }
}
