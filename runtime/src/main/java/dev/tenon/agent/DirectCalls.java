package dev.tenon.agent;

import dev.tenon.tool.Toolset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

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

  static Agent callerOf(Agent agent, Toolset tools, String name) {
    Hooks around =
        hooksByAgent(agent).entrySet().stream()
            .filter(holder -> own(holder.getKey()).spec(name).isPresent())
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(agent.settings().hooks());
    Agent bare = ToolAgent.of(tools, name, UnaryOperator.identity());
    return new Agent(bare.settings().with(bare.settings().hooks().inside(around)), bare.loop());
  }

  private static Map<Agent, Hooks> hooksByAgent(Agent agent) {
    Map<Agent, Hooks> found = new LinkedHashMap<>();
    visit(agent, Hooks.NONE, found);
    return found;
  }

  private static void visit(Agent agent, Hooks outer, Map<Agent, Hooks> found) {
    Hooks hooks = agent.settings().hooks().inside(outer);
    if (found.putIfAbsent(agent, hooks) == null) {
      Stream<Agent> asTools = own(agent).specs().stream().flatMap(s -> s.tag(Agent.class).stream());
      Stream.concat(agent.settings().members().stream(), asTools)
          .forEach(nested -> visit(nested, hooks, found));
    }
  }

  private static Toolset own(Agent agent) {
    return agent.settings().tools().all();
  }
}
