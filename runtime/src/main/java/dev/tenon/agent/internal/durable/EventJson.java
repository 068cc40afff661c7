package dev.tenon.agent.internal.durable;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Event.ToolEnded.State;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Route;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.model.spi.ValueJson;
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
  void resumeAfter(String run, RecordedRun past) {
    past.lastRequest(run)
        .ifPresent(
            last -> {
              lastRequestOfRun.put(run, last.path());
              requests.put(last.path(), last.request());
            });
  }

  ObjectNode write(Event event, String run) {
    if (event instanceof Event.RunStarted started) {
      ObjectNode json =
          record("run_started", event).put("agent", started.agent()).put("input", started.input());
      return started.guardsAnswer() ? json.put("guarded", true) : json;
    } else if (event instanceof Event.RunEnded ended) {
      Outcome outcome = ended.outcome();
      ObjectNode json = record("run_ended", event).put("status", outcome.status().name());
      json.put("text", outcome.isAnswered() ? outcome.text() : outcome.reason());
      json.set("usage", ValueJson.usage(outcome.usage()));
      json.set("unknown", ValueJson.list(outcome.unknownEffects(), ValueJson::call));
      json.put("by", outcome.answeredBy());
      outcome.holder().ifPresent(holder -> json.put("holder", holder));
      return ValueJson.marked(
          ValueJson.withFiles(json, outcome.media()), outcome.untrustedSources());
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
          .put("settled", ended.state() == State.SETTLED)
          .set("result", ValueJson.result(ended.result()));
    }
    Event.Note note = (Event.Note) event;
    ObjectNode json =
        record("note", event).put("kind", note.kind().name()).put("text", note.text());
    note.route().ifPresent(route -> addRoute(route, json));
    return json;
  }

  private static void addRoute(Route route, ObjectNode json) {
    ObjectNode scores = json.put("decider", route.decider().name()).putObject("scores");
    route.scores().forEach(score -> scores.put(score.branch(), score.value()));
  }

  /** The event, or null for a record of another kind. */
  @Nullable Event read(JsonNode json) {
    String text = json.path("text").asText();
    return switch (json.path("type").asText()) {
      case "run_started" ->
          begun(
              new Event.RunStarted(
                  stamp(json),
                  json.path("agent").asText(),
                  json.path("input").asText(),
                  json.has("guarded")));
      case "run_ended" -> readRunEnded((Event.RunStarted) startOf(json), json);
      case "model_started" -> begun(readModelStarted(json));
      case "model_ended" -> readModelEnded((Event.ModelStarted) startOf(json), json);
      case "tool_started" ->
          begun(
              new Event.ToolStarted(
                  stamp(json),
                  ValueJson.readCall(json.path("call")),
                  null,
                  json.path(json.has("effect") ? "effect" : "risky").asBoolean()));
      case "tool_ended" ->
          new Event.ToolEnded(
              (Event.ToolStarted) startOf(json),
              time(json),
              ValueJson.readResult(json.path("result")),
              json.path("settled").asBoolean() ? State.SETTLED : State.UNFINISHED);
      case "note" -> readNote(json, text);
      default -> null;
    };
  }

  private static Event readNote(JsonNode json, String text) {
    Event.Note.Kind kind = Event.Note.Kind.valueOf(json.path("kind").asText());
    if (kind != Event.Note.Kind.ROUTE) {
      return new Event.Note(stamp(json), kind, text);
    }
    List<Route.Score> scores =
        json.path("scores").properties().stream()
            .map(score -> new Route.Score(score.getKey(), score.getValue().asDouble()))
            .toList();
    // In format 1 the model chose every route.
    Route.Decider decider = Route.Decider.valueOf(json.path("decider").asText("MODEL"));
    return new Event.Note(stamp(json), new Route(text, decider, scores));
  }

  private Event begun(Event start) {
    starts.put(start.path(), start);
    return start;
  }

  private Event startOf(JsonNode end) {
    return requireNonNull(starts.get(end.path("path").asText()));
  }

  private static Event.Stamp stamp(JsonNode json) {
    return new Event.Stamp(json.path("path").asText(), time(json), "");
  }

  private static Instant time(JsonNode json) {
    return Instant.parse(json.path("time").asText());
  }

  private Event readModelStarted(JsonNode json) {
    ChatRequest request =
        ValueJson.readRequest(json.path("request"), request(json.path("base").asText()));
    requests.put(json.path("path").asText(), request);
    return new Event.ModelStarted(stamp(json), json.path("model").asText(), request);
  }

  private static Event readModelEnded(Event.ModelStarted start, JsonNode json) {
    Usage usage = ValueJson.readUsage(json.path("usage"));
    if (json.has("reply")) {
      return new Event.ModelEnded(
          start, time(json), ChatReply.of(ValueJson.readMessage(json.get("reply")), usage));
    }
    ModelException.Kind kind = ModelException.Kind.valueOf(json.path("failure").asText());
    return new Event.ModelEnded(
        start, time(json), new ModelException(kind, json.path("text").asText(), usage, null));
  }

  private static Event readRunEnded(Event.RunStarted start, JsonNode json) {
    String by = json.path("by").asText(start.agent());
    return new Event.RunEnded(
        start, time(json), readOutcome(json).withSpeaker(by, json.path("holder").asText()));
  }

  private static Outcome readOutcome(JsonNode json) {
    return new Outcome(
            Outcome.Status.valueOf(json.path("status").asText()),
            json.path("text").asText(),
            null,
            ValueJson.readUsage(json.path("usage")),
            List.of(),
            ValueJson.readList(json.path("unknown"), ValueJson::readCall))
        .withMedia(ValueJson.readFiles(json))
        .withUntrustedSources(ValueJson.readMark(json));
  }

  private ChatRequest request(String path) {
    return requests.getOrDefault(path, ChatRequest.of(List.of()));
  }

  private static ObjectNode record(String type, Event event) {
    return Records.of(type, event.path(), event.time());
  }
}
