package dev.tenon.mcp.server;

import dev.tenon.agent.Agent;
import dev.tenon.agent.spi.HostingEngine;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.server.Approval.Answer;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import io.modelcontextprotocol.modern.McpException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a server offers, whatever the revision and transport. */
final class Offer {
  private final String name;
  private final Map<String, ServedTool> served = new LinkedHashMap<>();
  private final List<Map<String, Object>> listing;

  Offer(String name, Toolset tools, List<Agent> agents, ToolContext context) {
    this.name = name;
    for (ToolSpec spec : tools.specs()) {
      served.put(
          spec.name(),
          new ServedTool(
              spec,
              (arguments, client) -> call(tools, spec.name(), arguments, client.apply(context))));
    }
    for (Agent agent : agents) {
      if (served.put(agent.name(), AgentCall.serve(agent, context)) != null) {
        throw new IllegalArgumentException(
            "Two tools or agents are named " + agent.name() + ": rename one");
      }
    }
    if (served.isEmpty()) {
      throw new IllegalArgumentException("There is nothing to serve: add tools or an agent");
    }
    listing = served.values().stream().map(ServedTool::describe).toList();
  }

  String name() {
    return name;
  }

  List<Map<String, Object>> listing() {
    return listing;
  }

  /** The tool that the params of a {@code tools/call} name. It throws if there is none. */
  ServedTool toolOf(@Nullable Object params) {
    String asked = ExactJson.at(params, "name") instanceof String text ? text : "";
    ServedTool tool = served.get(asked);
    if (tool == null) {
      throw McpException.invalidParams(
          Names.unknown("tool", Texts.shorten(asked, 128), served.keySet()));
    }
    return tool;
  }

  static String argumentsOf(@Nullable Object params) {
    return ExactJson.at(params, "arguments") instanceof String text ? text : "{}";
  }

  private static Stage call(Toolset tools, String tool, String arguments, ToolContext context) {
    ToolResult result = HostingEngine.get().callAlone(tools, tool, arguments, context);
    if (result.awaitedAnswer().isPresent()) {
      String why = " stopped at a question for the user, and " + Elicitation.CANNOT_ASK;
      return new Stage.Ended(ToolResult.error(ToolResult.Failure.FAILED, tool + why));
    }
    ToolCall held = result.awaitedApproval().orElse(null);
    if (held == null) {
      return new Stage.Ended(result);
    }
    return new Stage.Waiting(
        new Approval(held, ""),
        answer ->
            answer == Answer.APPROVED
                ? call(tools, tool, arguments, context.withApproval(held.name(), held.arguments()))
                : new Stage.Ended(
                    ToolResult.error(answer.failure(), tool + " did not run. " + answer.reason)));
  }
}
