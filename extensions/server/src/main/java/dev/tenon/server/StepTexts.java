package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tenon.agent.Event;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.List;

/** The whole of a text that a step has cut, for whoever may see the step. */
final class StepTexts {
  private StepTexts() {}

  /**
   * Answers {@code GET /v1/runs/ID/text?path=&part=} with plain text. The part is {@code input},
   * {@code output}, a note's {@code metadata.note}, or {@code request} for a model call's messages
   * as JSON.
   */
  static void send(Exchange exchange, List<Event> events, boolean mayReadRequests) {
    String path = exchange.query("path").orElse("");
    String part = exchange.query("part").orElse("");
    if (path.isEmpty() || !part.matches("input|output|request|note-\\d+")) {
      throw HttpError.invalid(
          "Give a step's path, and as its part input, output, request or a note's name, such as note-1.");
    } else if (part.equals("request") && !mayReadRequests) {
      throw new HttpError(
          403, "approvers_only", "Only an approver may read all that a model was sent.");
    }
    exchange.send(200, "text/plain; charset=utf-8", find(events, path, part));
  }

  /** Of a step that was taken again, the last attempt counts. */
  private static String find(List<Event> events, String path, String part) {
    Steps steps = Steps.whole();
    String found = null;
    for (Event event : events) {
      Steps.Step step = steps.forAsker(event).orElse(null);
      if (step == null || !event.path().equals(path) || event instanceof Event.ToolProgress) {
        continue;
      } else if (step.metadata().has("withheld") && isAsked(event, step, part)) {
        throw new HttpError(
            403, "withheld", "The answer has a guardrail, so the texts of its steps are withheld.");
      } else if (isAsked(event, step, part)) {
        found = textOf(event, step, part);
      }
    }
    if (found == null) {
      String step = Json.quote(Texts.shorten(path, 200));
      throw new HttpError(404, "not_found", "The run has no " + part + " at " + step + ".");
    }
    return found;
  }

  private static boolean isAsked(Event event, Steps.Step step, String part) {
    return switch (part) {
      case "request" -> event instanceof Event.ModelStarted;
      case "input" -> step.type().endsWith("_START");
      case "output" -> event instanceof Event.Ended;
      default -> step.metadata().path("note").asText().equals(part);
    };
  }

  private static String textOf(Event event, Steps.Step step, String part) {
    if (part.equals("request") && event instanceof Event.ModelStarted call) {
      ArrayNode messages = Json.array();
      Requests.partsOf(call.request()).forEach(one -> messages.add(one.toJson()));
      return Json.write(messages);
    }
    JsonNode data = step.payload().path("data");
    return data.path(part.equals("input") ? "input" : "output").asText();
  }
}
