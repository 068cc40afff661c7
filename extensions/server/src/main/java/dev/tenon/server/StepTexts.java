package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tenon.agent.Event;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.List;

/**
 * The whole of a text that a step has cut, for one reader of its run.
 *
 * @param seesHistory whether they may read earlier turns, which a model's input may quote
 * @param seesPrompts whether they may read a system prompt
 */
record StepTexts(boolean seesHistory, boolean seesPrompts) {
  /**
   * Answers {@code GET /v1/runs/ID/text?path=&part=} with plain text. The part is {@code input},
   * {@code output}, a note's {@code metadata.note}, or {@code request} for a model call's messages
   * as JSON.
   */
  void send(List<Event> events, Exchange exchange) {
    String path = exchange.query("path").orElse("");
    String part = exchange.query("part").orElse("");
    if (path.isEmpty() || !part.matches("input|output|request|note-\\d+")) {
      throw HttpError.invalid(
          "Give a step's path, and as its part input, output, request or a note's name, such as note-1.");
    } else if (part.equals("request") && !seesPrompts) {
      throw new HttpError(
          403, "approvers_only", "Only an approver may read all that a model was sent.");
    }
    exchange.send(200, "text/plain; charset=utf-8", find(events, path, part));
  }

  /** Of a step that was taken again, the last attempt counts. */
  private String find(List<Event> events, String path, String part) {
    Steps steps = Steps.whole();
    String found = null;
    for (Event event : events) {
      Steps.Step step = steps.forAsker(event).orElse(null);
      if (step == null || !event.path().equals(path) || !isAsked(event, step, part)) {
        continue;
      } else if (step.metadata().has("withheld")) {
        throw new HttpError(
            403, "withheld", "The answer has a guardrail, so the texts of its steps are withheld.");
      } else if (event instanceof Event.ModelStarted && !seesHistory) {
        throw new HttpError(
            403, "not_yours", "This may quote earlier turns of a conversation that is not yours.");
      }
      found = textOf(event, step, part);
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
