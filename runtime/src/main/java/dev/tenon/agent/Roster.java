package dev.tenon.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The agents that every worker has, and how one worker names a nested agent to another. */
final class Roster {
  private final Map<String, Agent> agents = new LinkedHashMap<>();

  Roster(List<Agent> given) {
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

  private List<Agent> namesakes(@Nullable Agent above, String name) {
    List<Agent> near = new ArrayList<>();
    if (above != null) {
      near.addAll(above.settings().members());
      above
          .settings()
          .tools()
          .all()
          .specs()
          .forEach(spec -> spec.tag(Agent.class).ifPresent(near::add));
    }
    near.addAll(agents.values());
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
