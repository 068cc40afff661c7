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
 */
record Routed(List<String> branches, boolean declined, boolean byExamples) {
  static Routed in(Outcome outcome, Agent router) {
    List<String> branches = new ArrayList<>();
    boolean byExamples = true;
    for (Agent agent = router; RouterAgent.branchesOf(agent).isPresent(); ) {
      Route route = routeAt(branches.size(), outcome).orElse(null);
      if (route == null) {
        return new Routed(branches, /* declined= */ false, /* byExamples= */ false);
      }
      byExamples &= route.decider() == Route.Decider.EXAMPLES;
      if (route.branch().isEmpty()) {
        return new Routed(branches, /* declined= */ true, byExamples);
      }
      branches.add(route.branch());
      agent =
          agent.spec().members().stream()
              .filter(member -> member.name().equals(route.branch()))
              .findFirst()
              .orElseThrow();
    }
    return new Routed(branches, /* declined= */ false, byExamples);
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
                    route.path("by_examples").asBoolean()));
  }

  JsonNode toJson() {
    ObjectNode json = Json.object();
    branches.forEach(json.putArray("branches")::add);
    return json.put("declined", declined).put("by_examples", byExamples);
  }
}
