package dev.tenon.eval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Route;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.internal.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where a router sent one request.
 *
 * @param branches its branch, and then those of the routers that were handed the request in turn.
 *     With none, it either declined or failed to choose.
 * @param byExamples whether all that was decided with no model
 * @param guessed whether a router with no model took the best branch of an unclear request
 * @param scores those of the last router, by branch
 */
record Routed(
    List<String> branches, boolean declined, boolean byExamples, boolean guessed, JsonNode scores) {
  static Routed in(Outcome outcome, Agent router) {
    List<Route> routes = new ArrayList<>();
    for (Agent agent = router; RouterAgent.branchesOf(agent).isPresent(); ) {
      Route route = routeAt(routes.size(), outcome).orElse(null);
      if (route == null) {
        return along(routes, /* failed= */ true);
      }
      routes.add(route);
      if (route.branch().isEmpty()) {
        break;
      }
      agent =
          agent.spec().members().stream()
              .filter(member -> member.name().equals(route.branch()))
              .findFirst()
              .orElseThrow();
    }
    return along(routes, /* failed= */ false);
  }

  private static Routed along(List<Route> routes, boolean failed) {
    List<String> branches =
        routes.stream().map(Route::branch).filter(name -> !name.isEmpty()).toList();
    List<Route.Decider> deciders = routes.stream().map(Route::decider).toList();
    ObjectNode scores = Json.object();
    if (!failed) {
      routes.get(routes.size() - 1).scores().forEach(one -> scores.put(one.branch(), one.value()));
    }
    return new Routed(
        branches,
        /* declined= */ branches.size() < routes.size(),
        /* byExamples= */ !failed && !deciders.contains(Route.Decider.MODEL),
        /* guessed= */ deciders.contains(Route.Decider.GUESS),
        scores);
  }

  private static Optional<Route> routeAt(int depth, Outcome outcome) {
    return outcome.events(Event.Note.class).stream()
        .filter(note -> note.path().chars().filter(c -> c == '/').count() == depth)
        .flatMap(note -> note.route().stream())
        .findFirst();
  }

  static Optional<Routed> in(JsonNode json) {
    return Optional.of(json)
        .filter(route -> route.has("branches"))
        .map(
            route ->
                new Routed(
                    Attempt.namesIn(route.path("branches")),
                    route.path("declined").asBoolean(),
                    route.path("by_examples").asBoolean(),
                    route.path("guessed").asBoolean(),
                    route.has("scores") ? route.get("scores") : Json.object()));
  }

  JsonNode toJson() {
    ObjectNode json = Json.object();
    branches.forEach(json.putArray("branches")::add);
    json.put("declined", declined).put("by_examples", byExamples).put("guessed", guessed);
    return json.set("scores", scores);
  }
}
