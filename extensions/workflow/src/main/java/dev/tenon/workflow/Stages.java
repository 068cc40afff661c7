package dev.tenon.workflow;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.internal.Json;
import dev.tenon.internal.Schema;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.function.BiFunction;

/** Fits functions into the places where text goes in and text comes out. */
final class Stages {
  private Stages() {}

  /** A tool with one parameter, a string. */
  static Toolset textTool(
      ToolSpec.Builder spec,
      String parameter,
      String meaning,
      BiFunction<String, ToolContext, ToolResult> body) {
    ObjectNode schema = Json.object().put("type", "object");
    schema
        .putObject("properties")
        .putObject(parameter)
        .put("type", "string")
        .put("description", meaning);
    schema.putArray("required").add(parameter);
    schema.put("additionalProperties", false);
    return Toolset.of(
        spec.inputSchema(Json.write(schema)).build(),
        (arguments, context) ->
            body.apply(Json.parse(arguments).path(parameter).asText(), context));
  }

  /** Whether the function can be given any text: it needs one string, or nothing. */
  static boolean takesText(ToolSpec spec) {
    Schema input = Schema.parse(spec.inputSchema());
    List<String> required = input.required();
    return required.isEmpty()
        || (required.size() == 1
            && input.property(required.get(0)).filter(Schema::isFreeText).isPresent());
  }

  /**
   * The function as an agent. A tool that requires nothing is called with nothing, and one that
   * needs more than a string is given the text as its JSON arguments.
   */
  static Agent asAgent(Part part) {
    Agent agent = part.agent();
    if (agent != null) {
      return agent;
    }
    ToolSpec spec = part.spec();
    boolean needsNothing = Schema.parse(spec.inputSchema()).required().isEmpty();
    return takesText(spec) && !needsNothing
        ? Agent.ofTool(part.tools(), spec.name())
        : Agent.ofTool(part.tools(), spec.name(), text -> needsNothing ? "{}" : text);
  }
}
