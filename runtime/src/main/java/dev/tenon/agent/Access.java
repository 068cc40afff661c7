package dev.tenon.agent;

import dev.tenon.agent.internal.AgentAccess;
import dev.tenon.agent.internal.HostedAgents;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** This package's side of {@link AgentAccess}. */
final class Access extends AgentAccess {
  @Override
  public Agent extend(
      Agent agent, List<ToolInterceptor> interceptors, List<ThreadCarrier> carriers) {
    Settings settings = agent.settings();
    return new Agent(settings.with(settings.hooks().plus(interceptors, carriers)), agent.loop());
  }

  @Override
  public Agent ofTool(Toolset tools, String name, UnaryOperator<String> arguments) {
    return ToolAgent.of(tools, name, arguments);
  }

  @Override
  public Toolset toolsOf(Agent agent) {
    return DirectCalls.toolsOf(agent);
  }

  @Override
  public Agent callerOf(Agent agent, Toolset tools, String name) {
    return DirectCalls.callerOf(agent, tools, name);
  }

  @Override
  public ToolResult callTimed(Toolset tools, String name, String arguments, ToolContext context) {
    return LoneCall.make(tools, name, arguments, context);
  }

  @Override
  public HostedAgents host(
      List<Agent> agents,
      Function<Map<String, String>, ToolContext> context,
      BiPredicate<Map<String, String>, ToolSpec> toolFilter) {
    return new EngineAgents(agents, context, toolFilter);
  }

  @Override
  public String order(String agent, Task task) {
    return OrderJson.write(agent, task);
  }
}
