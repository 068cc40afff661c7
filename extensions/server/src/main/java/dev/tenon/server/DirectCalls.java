package dev.tenon.server;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Hooks;
import dev.tenon.tool.Toolset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Calls of an agent's tools that no model asked for. They pass the hooks that a model's would. */
final class DirectCalls {
  private DirectCalls() {}

  /** Of tools that share a name, the outermost agent's counts. */
  static Toolset toolsOf(Agent agent) {
    Toolset found = Toolset.join();
    for (Agent holder : hooksByAgent(agent).keySet()) {
      Toolset earlier = found;
      found = Toolset.join(earlier, own(holder).filter(s -> earlier.spec(s.name()).isEmpty()));
    }
    return found;
  }

  /**
   * An agent whose input is the arguments of one call. The call passes the hooks that the given
   * agent has around its tool of that name or, if it has no such tool, its own.
   */
  static Agent callerOf(Agent agent, Toolset tools, String name) {
    Hooks around =
        hooksByAgent(agent).entrySet().stream()
            .filter(holder -> own(holder.getKey()).spec(name).isPresent())
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(agent.hooks());
    return Agent.ofTool(tools, name, UnaryOperator.identity()).inside(around);
  }

  private static Map<Agent, Hooks> hooksByAgent(Agent agent) {
    Map<Agent, Hooks> found = new LinkedHashMap<>();
    visit(agent, Hooks.NONE, found);
    return found;
  }

  private static void visit(Agent agent, Hooks outer, Map<Agent, Hooks> found) {
    Hooks hooks = agent.hooks().inside(outer);
    if (found.putIfAbsent(agent, hooks) == null) {
      agent.spec().nestedAgents().forEach(nested -> visit(nested, hooks, found));
    }
  }

  private static Toolset own(Agent agent) {
    return agent.spec().tools().all();
  }
}
