package dev.tenon.agent.internal;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Task;
import dev.tenon.agent.ThreadCarrier;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The way into the agent package for extensions, which keeps what they need out of the API. */
public abstract class AgentAccess {
  private static volatile @Nullable AgentAccess instance;

  /** The one that {@link Agent} installs as it is loaded. */
  public static AgentAccess get() {
    try {
      MethodHandles.lookup().ensureInitialized(Agent.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("Agent is public", e);
    }
    return requireNonNull(instance);
  }

  public static void install(AgentAccess access) {
    instance = access;
  }

  /** The agent inside more interceptors, and with more carriers, which may be tracers. */
  public abstract Agent extend(
      Agent agent, List<ToolInterceptor> interceptors, List<ThreadCarrier> carriers);

  /** As {@link Agent#ofTool} for any tool, given how the input becomes its arguments. */
  public abstract Agent ofTool(Toolset tools, String name, UnaryOperator<String> arguments);

  /** The tools of the agent, and of the agents nested in it. */
  public abstract Toolset toolsOf(Agent agent);

  /**
   * An agent whose input is the arguments of one call. The call passes the hooks that the given
   * agent has around its tool of that name or, if it has no such tool, its own.
   */
  public abstract Agent callerOf(Agent agent, Toolset tools, String name);

  /**
   * Calls one of these tools outside any run, with the timeout that a run has by default. An
   * interrupt is passed on to the tool, which is still waited for.
   */
  public abstract ToolResult callTimed(
      Toolset tools, String name, String arguments, ToolContext context);

  /**
   * The agents that an engine's runs may name, with how a requester's context and tools follow from
   * the labels of their task. Every worker must be given the same.
   */
  public abstract HostedAgents host(
      List<Agent> agents,
      Function<Map<String, String>, ToolContext> context,
      BiPredicate<Map<String, String>, ToolSpec> toolFilter);

  /**
   * The JSON that asks an engine for a run.
   *
   * @throws IllegalArgumentException if the task holds something that cannot leave this JVM
   */
  public abstract String order(String agent, Task task);
}
