package dev.tenon.agent;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Events as a journal's records, and back. An instance goes through one journal in one direction,
 * since a record leans on those before it. This is part of the stored format.
 */
final class EventJson {
  private final Map<String, ChatRequest> requests = new HashMap<>();
  private final Map<String, String> lastRequestOfRun = new HashMap<>();
  private final Map<String, Event> starts = new HashMap<>();

  /** Has a resumed run's first request lean on one that its journal holds already. */
  void resumeAfter(String run, Past past) {
    past.lastRequest(run)
        .ifPresent(
            last -> {
              lastRequestOfRun.put(run, last.path());
              requests.put(last.path(), last.request());
            });
  }

  ObjectNode write(Event event, String run) {
    if (event instanceof Event.RunStarted started) {
      return record("run_started", event)
          .put("agent", started.agent())
          .put("input", started.input());
    } else if (event instanceof Event.RunEnded ended) {
      Outcome outcome = ended.outcome();
      ObjectNode json = record("run_ended", event).put("status", outcome.status().name());
      json.put("text", outcome.isAnswered() ? outcome.text() : outcome.reason());
      json.set("usage", ValueJson.usage(outcome.usage()));
      return json.set("unknown", ValueJson.list(outcome.unknownEffects(), ValueJson::call));
    } else if (event instanceof Event.ModelStarted started) {
      String base = requireNonNullElse(lastRequestOfRun.put(run, event.path()), "");
      ObjectNode json =
          record("model_started", event).put("model", started.model()).put("base", base);
      json.set("request", ValueJson.request(started.request(), request(base)));
      requests.remove(base);
      requests.put(event.path(), started.request());
      return json;
    } else if (event instanceof Event.ModelEnded ended) {
      ObjectNode json = record("model_ended", event).set("usage", ValueJson.usage(ended.usage()));
      ended.reply().ifPresent(reply -> json.set("reply", ValueJson.message(reply.message())));
      ended
          .failure()
          .ifPresent(e -> json.put("failure", e.kind().name()).put("text", Texts.messageOf(e)));
      return json;
    } else if (event instanceof Event.ToolStarted started) {
      return record("tool_started", event)
          .put("effect", started.hasEffect())
          .set("call", ValueJson.call(started.call()));
    } else if (event instanceof Event.ToolEnded ended) {
      return record("tool_ended", event)
          .put("settled", ended.isSettled())
          .set("result", ValueJson.result(ended.result()));
    }
    Event.Note note = (Event.Note) event;
    return record("note", event).put("kind", note.kind().name()).put("text", note.text());
  }

  /** The event, or null for a record of another kind. */
  @Nullable Event read(JsonNode json) {
    String path = json.path("path").asText();
    String text = json.path("text").asText();
    Event start = starts.get(path);
    Event event =
        switch (json.path("type").asText()) {
          case "run_started" ->
              new Event.RunStarted(path, json.path("agent").asText(), json.path("input").asText());
          case "run_ended" ->
              new Event.RunEnded((Event.RunStarted) requireNonNull(start), readOutcome(json));
          case "model_started" -> readModelStarted(path, json);
          case "model_ended" -> readModelEnded((Event.ModelStarted) requireNonNull(start), json);
          case "tool_started" ->
              new Event.ToolStarted(
                  path,
                  ValueJson.readCall(json.path("call")),
                  null,
                  json.path(json.has("effect") ? "effect" : "risky").asBoolean());
          case "tool_ended" ->
              new Event.ToolEnded(
                  (Event.ToolStarted) requireNonNull(start),
                  ValueJson.readResult(json.path("result")),
                  json.path("settled").asBoolean());
          case "note" ->
              new Event.Note(path, Event.Note.Kind.valueOf(json.path("kind").asText()), text);
          default -> null;
        };
    if (event != null) {
      event.setTime(Instant.parse(json.path("time").asText()));
      if (!(event instanceof Event.Ended || event instanceof Event.Note)) {
        starts.put(path, event);
      }
    }
    return event;
  }

  private Event readModelStarted(String path, JsonNode json) {
    ChatRequest request =
        ValueJson.readRequest(json.path("request"), request(json.path("base").asText()));
    requests.put(path, request);
    return new Event.ModelStarted(path, json.path("model").asText(), request);
  }

  private static Event readModelEnded(Event.ModelStarted start, JsonNode json) {
    Usage usage = ValueJson.readUsage(json.path("usage"));
    if (json.has("reply")) {
      return new Event.ModelEnded(
          start, ChatReply.of(ValueJson.readMessage(json.get("reply")), usage), null);
    }
    ModelException.Kind kind = ModelException.Kind.valueOf(json.path("failure").asText());
    return new Event.ModelEnded(
        start, null, new ModelException(kind, json.path("text").asText(), usage, null));
  }

  private static Outcome readOutcome(JsonNode json) {
    return new Outcome(
        Outcome.Status.valueOf(json.path("status").asText()),
        json.path("text").asText(),
        null,
        ValueJson.readUsage(json.path("usage")),
        List.of(),
        ValueJson.readList(json.path("unknown"), ValueJson::readCall));
  }

  private ChatRequest request(String path) {
    return requests.getOrDefault(path, ChatRequest.of(List.of()));
  }

  private static ObjectNode record(String type, Event event) {
    return Records.of(type, event.path(), event.time());
  }
}
