package dev.tenon.agent.router;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Route;
import dev.tenon.agent.Route.Decider;
import dev.tenon.agent.Route.Score;
import dev.tenon.internal.Json;
import dev.tenon.model.spi.ValueJson;
import java.util.List;

/**
 * What the examples say about a request. It alone settles the router's next steps, so a resumed run
 * needs neither the examples nor the embedder. Journals store its JSON, so that is a format.
 *
 * @param branches those that the model chooses among, or else the one that answers, if any does
 * @param failure why the embedder gave no scores, so that the model chooses among all branches
 */
record Finding(Decider decider, List<String> branches, List<Score> scores, String failure) {
  static Finding failed(String why) {
    return new Finding(Decider.MODEL, List.of(), List.of(), why);
  }

  static Finding read(String text) {
    JsonNode json = Json.parse(text);
    return new Finding(
        Decider.valueOf(json.path("decider").asText()),
        ValueJson.readList(json.path("branches"), JsonNode::asText),
        ValueJson.readList(
            json.path("scores"),
            score -> new Score(score.path("branch").asText(), score.path("value").asDouble())),
        json.path("failure").asText());
  }

  String write() {
    ObjectNode json = Json.object().put("decider", decider.name()).put("failure", failure);
    branches.forEach(json.putArray("branches")::add);
    json.set(
        "scores",
        ValueJson.list(
            scores, one -> Json.object().put("branch", one.branch()).put("value", one.value())));
    return Json.write(json);
  }

  Route routeTo(String branch) {
    return new Route(branch, decider, scores);
  }
}
