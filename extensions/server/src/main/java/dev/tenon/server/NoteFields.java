package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Route;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a note says, as fields of its step's metadata.
 *
 * @param cuts whether their texts are kept brief
 */
record NoteFields(boolean cuts) {
  private static final Pattern SKIPPED =
      Pattern.compile("#(\\w+)(?:\\[([\\d,]+)])?: (.*)", Pattern.DOTALL);

  void add(Event.Note note, ObjectNode metadata) {
    switch (note.kind()) {
      case PLAN -> Json.tryParse(note.text()).ifPresent(plan -> metadata.set("plan", graph(plan)));
      case SKIPPED -> describeSkip(note.text(), metadata);
      case HANDOFF -> metadata.put("handoff", note.text());
      default -> note.route().ifPresent(route -> describe(route, metadata));
    }
  }

  private void describeSkip(String note, ObjectNode metadata) {
    Matcher skip = SKIPPED.matcher(note);
    if (skip.matches()) {
      ObjectNode json = metadata.putObject("skipped");
      json.put("step", skip.group(1)).put("reason", brief(skip.group(3)));
      if (skip.group(2) != null) {
        json.set("items", Json.parse("[" + skip.group(2) + "]"));
      }
    }
  }

  private static void describe(Route route, ObjectNode metadata) {
    ObjectNode json = metadata.putObject("route").put("branch", route.branch());
    ArrayNode scores = json.put("decider", Steps.lower(route.decider())).putArray("scores");
    for (Route.Score score : route.scores()) {
      scores.addObject().put("branch", score.branch()).put("value", score.value());
    }
  }

  /** The plan with its inputs as text, since JavaScript would round their long numbers. */
  private JsonNode graph(JsonNode plan) {
    for (JsonNode step : plan.path("steps")) {
      if (step instanceof ObjectNode node) {
        node.put("input", brief(Json.write(node.path("input"))));
        node.put("plan", brief(node.path("plan").asText()));
        for (String clause : List.of("forEach", "when", "extract")) {
          if (node.has(clause)) {
            node.put(clause, brief(Json.display(node.get(clause))));
          }
        }
      }
    }
    return plan;
  }

  private String brief(String text) {
    return cuts ? Texts.shorten(text, 200) : text;
  }
}
