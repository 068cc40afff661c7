package dev.tenon.temporal.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Task;
import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The agents that every worker has, who asks by a task's labels, and how workers name a nested
 * agent.
 */
public final class Roster {
  private final Map<String, Agent> agents = new LinkedHashMap<>();
  private final Function<Map<String, String>, ToolContext> context;
  private final BiPredicate<Map<String, String>, ToolSpec> toolFilter;

  public Roster(
      List<Agent> given,
      Function<Map<String, String>, ToolContext> context,
      BiPredicate<Map<String, String>, ToolSpec> toolFilter) {
    this.context = context;
    this.toolFilter = toolFilter;
    for (Agent agent : given) {
      if (agents.put(agent.name(), agent) != null) {
        throw new IllegalArgumentException("Two agents are named " + agent.name());
      }
    }
  }

  Agent named(String name) {
    return Optional.ofNullable(agents.get(name))
        .orElseThrow(
            () -> new IllegalArgumentException(Names.unknown("agent", name, agents.keySet())));
  }

  /** Gives a task the context and the filter on tools that follow from these labels. */
  UnaryOperator<Task> requester(Map<String, String> labels) {
    ToolContext theirs = contextOf(labels);
    if (!theirs.approvals().isEmpty()) {
      throw new IllegalArgumentException(
          "A context that is made from labels cannot hold an approval, since each worker would use it anew. Let the run wait, and approve the call then.");
    }
    return task -> task.withContext(theirs).withToolFilter(spec -> toolFilter.test(labels, spec));
  }

  /** The way down through these agents: each one's name, and its place among its namesakes. */
  ArrayNode route(List<Agent> chain) {
    ArrayNode route = Json.array();
    Agent above = null;
    for (Agent agent : chain) {
      int place = namesakes(above, agent.name()).indexOf(agent);
      if (place < 0) {
        throw missing(agent.name());
      }
      route.addObject().put("name", agent.name()).put("place", place);
      above = agent;
    }
    return route;
  }

  /** The agents along a route, the outermost first. */
  List<Agent> follow(JsonNode route) {
    List<Agent> chain = new ArrayList<>();
    Agent above = null;
    for (JsonNode step : route) {
      String name = step.path("name").asText();
      above =
          namesakes(above, name).stream()
              .skip(step.path("place").asInt())
              .findFirst()
              .orElseThrow(() -> missing(name));
      chain.add(above);
    }
    return chain;
  }

  private ToolContext contextOf(Map<String, String> labels) {
    try {
      return context.apply(labels);
    } catch (RuntimeException e) {
      // Without its cause, since Temporal stores what is thrown.
      throw new IllegalArgumentException(Disclosure.of(e, "A run's context", context.getClass()));
    }
  }

  private List<Agent> namesakes(@Nullable Agent above, String name) {
    List<Agent> near = new ArrayList<>();
    if (above != null) {
      near.addAll(above.spec().nestedAgents());
    }
    near.addAll(agents.values());
    if (above != null) {
      near.add(above); // It runs below itself when it is handed its conversation back.
    }
    return near.stream().filter(agent -> agent.name().equals(name)).toList();
  }

  private static IllegalArgumentException missing(String name) {
    return new IllegalArgumentException(
        "This worker does not have the agent "
            + name
            + ". Every worker needs the same agents, and those that a loop of your own forks must"
            + " be added too.");
  }
}
