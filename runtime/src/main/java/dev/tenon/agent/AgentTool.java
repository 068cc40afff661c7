package dev.tenon.agent;

import dev.tenon.internal.Json;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;

/** An agent in the form of a tool. */
final class AgentTool {
  private static final String INPUT =
      """
      {"type":"object","properties":{"input":{"type":"string",\
      "description":"The request, complete in itself"}},"required":["input"],\
      "additionalProperties":false}""";

  private AgentTool() {}

  static Toolset of(Agent agent) {
    return Toolset.of(specOf(agent), (arguments, context) -> call(agent, arguments, context));
  }

  static ToolSpec specOf(Agent agent) {
    return ToolSpec.builder(agent.name())
        .description(agent.description())
        .examples(agent.spec().identity().examples().toArray(String[]::new))
        .readOnly(agent.spec().identity().readOnly())
        .untrusted(agent.spec().identity().untrusted())
        .inputSchema(INPUT)
        .outputSchema("{\"type\":\"string\"}")
        .tag(Agent.class, agent)
        .build();
  }

  // A failure is thrown so that the hook on errors decides what a model sees of it.
  private static ToolResult call(Agent agent, String arguments, ToolContext context) {
    String input = Json.parse(arguments).path("input").asText();
    return ToolResult.ofText(agent.run(Task.of(input).withContext(context)).text());
  }
}
