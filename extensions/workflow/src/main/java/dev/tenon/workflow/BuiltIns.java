package dev.tenon.workflow;

import dev.tenon.agent.AskUser;
import dev.tenon.toolbox.CurrentTime;
import dev.tenon.toolbox.CurrentTimeToolset;
import dev.tenon.toolbox.ExactCalculator;
import dev.tenon.toolbox.ExactCalculatorToolset;
import dev.tenon.workflow.internal.ArithmeticToolset;
import java.util.List;
import java.util.Optional;

/** The types of function and group that need no tools of the caller's. */
final class BuiltIns {
  static final List<String> FUNCTIONS =
      List.of(
          "react_agent",
          "rewoo_agent",
          "router_agent",
          "tool_calling_agent",
          "responses_api_agent",
          "reasoning_agent",
          "sequential_executor",
          "parallel_executor",
          "chat_completion",
          "code_generation",
          "current_datetime",
          "calculate",
          "ask_user",
          "wiki_search",
          "tavily_internet_search",
          "exa_internet_search");
  static final List<String> GROUPS = List.of("calculator", "tavily", "mcp_client");

  private BuiltIns() {}

  static Optional<Catalog.Kind> function(String type) {
    Catalog.Kind kind =
        switch (type) {
          case "react_agent" -> ReActAgents::react;
          case "tool_calling_agent" -> ReActAgents::toolCalling;
          case "responses_api_agent" -> ReActAgents::responsesApi;
          case "rewoo_agent" -> ReWooAgents::rewoo;
          case "router_agent" -> Routers::router;
          case "sequential_executor" -> ControlFlow::sequence;
          case "parallel_executor" -> ControlFlow::parallel;
          case "reasoning_agent" -> ModelFunctions::reasoning;
          case "chat_completion" -> ModelFunctions::chat;
          case "code_generation" -> ModelFunctions::code;
          case "current_datetime" ->
              function -> function.tool(CurrentTimeToolset.of(new CurrentTime()));
          case "calculate" ->
              function -> function.tool(ExactCalculatorToolset.of(new ExactCalculator()));
          case "ask_user" -> function -> function.tool(AskUser.tool());
          case "wiki_search" -> Searches::wikipedia;
          case "tavily_internet_search", "tavily_search" -> Searches::tavily;
          case "exa_internet_search", "exa_search" -> Searches::exa;
          default -> null;
        };
    return Optional.ofNullable(kind);
  }

  static Optional<Catalog.Kind> group(String type) {
    Catalog.Kind kind =
        switch (type) {
          case "calculator" -> group -> group.members(ArithmeticToolset.of());
          case "tavily" -> Searches::tavilyGroup;
          case "mcp_client" -> BuiltIns::mcpClient;
          default -> null;
        };
    return Optional.ofNullable(kind);
  }

  private static Optional<Part> mcpClient(Declaration group) {
    try {
      return new McpGroup(group).make();
    } catch (NoClassDefFoundError e) {
      throw new IllegalArgumentException(
          "mcp_client needs dev.tenon:tenon-mcp on the class path.", e);
    }
  }
}
