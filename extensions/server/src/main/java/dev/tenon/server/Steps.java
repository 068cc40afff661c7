package dev.tenon.server;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Route;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import dev.tenon.tool.Progress;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Turns one run's events into the NeMo Agent Toolkit's intermediate steps. What that form has no
 * field for is under {@code metadata}. The page's views are drawn from these alone.
 */
final class Steps {
  /** Two such texts, escaped twice, still fit the 128 KB that aiohttp allows a line. */
  static final int LONGEST_TEXT = 8000;

  static final String ROOT = "root";
  private static final JsonNode WITHHELD = TextNode.valueOf("(withheld)");

  private final String run = UUID.randomUUID().toString();
  private final Map<String, Step> open = new HashMap<>();
  private final List<String> guarded = new ArrayList<>();
  private int count;

  /** A payload, and where it stands in the tree of steps. A start and its end share their id. */
  record Step(String id, String parent, ObjectNode payload) {
    String type() {
      return payload.path("event_type").asText();
    }

    String name() {
      return payload.path("name").asText();
    }
  }

  /**
   * As {@link #of}, for whoever asked. Inside a run whose answer has a guardrail, any text could be
   * that answer before it has passed, except what a tool reports of its progress.
   */
  Optional<Step> forAsker(Event event) {
    String path = event.path();
    boolean isInside =
        guarded.stream()
            .anyMatch(
                above ->
                    path.startsWith(above + "/")
                        || (path.equals(above) && event instanceof Event.Note));
    if (!isInside && event instanceof Event.RunStarted start && start.guardsAnswer()) {
      guarded.add(path);
    }
    Optional<Step> step = of(event);
    if (isInside && step.isPresent() && !(event instanceof Event.ToolProgress)) {
      ObjectNode payload = step.get().payload();
      payload.withObjectProperty("metadata").remove("plan");
      payload.path("data").properties().forEach(text -> text.setValue(WITHHELD));
    }
    return step;
  }

  /** Empty for a kind of event that has no step. */
  Optional<Step> of(Event event) {
    if (event instanceof Event.RunStarted start) {
      String type = open.isEmpty() ? "WORKFLOW_START" : "FUNCTION_START";
      return Optional.of(begin(start, type, start.agent(), start.input()));
    } else if (event instanceof Event.ModelStarted start) {
      List<Message> messages = start.request().messages();
      String last = messages.isEmpty() ? "" : messages.get(messages.size() - 1).text();
      return Optional.of(begin(start, "LLM_START", start.model(), last));
    } else if (event instanceof Event.ToolStarted start) {
      return Optional.of(begin(start, "TOOL_START", start.call().name(), start.call().arguments()));
    } else if (event instanceof Event.RunEnded end) {
      Outcome outcome = end.outcome();
      boolean failed = !outcome.isAnswered();
      Step step = end(end, failed ? Failure.reasonOf(outcome) : outcome.text(), failed);
      step.payload().withObjectProperty("metadata").set("token_usage", tokensOf(outcome.usage()));
      return Optional.of(step);
    } else if (event instanceof Event.ModelEnded end) {
      return Optional.of(modelEnd(end));
    } else if (event instanceof Event.ToolEnded end) {
      return Optional.of(end(end, end.result().text(), end.result().isError()));
    } else if (event instanceof Event.ToolProgress report) {
      return Optional.ofNullable(open.get(report.path())).map(call -> progress(report, call));
    } else if (event instanceof Event.Note note) {
      return Optional.of(note(note));
    }
    return Optional.empty();
  }

  static ObjectNode tokensOf(Usage usage) {
    ObjectNode json =
        Json.object()
            .put("prompt_tokens", usage.inputTokens())
            .put("completion_tokens", usage.outputTokens())
            .put("total_tokens", usage.totalTokens());
    usage.cost().ifPresent(cost -> json.put("cost", cost));
    return json;
  }

  private Step begin(Event event, String type, String name, String input) {
    Step step = create(event, type, name, parentOf(event.path()));
    step.payload().putObject("data").put("input", cut(input));
    open.put(event.path(), step);
    return step;
  }

  private Step end(Event.Ended event, String output, boolean failed) {
    Step start = requireNonNull(open.remove(event.path()));
    ObjectNode payload = start.payload().deepCopy();
    payload.put("event_type", start.type().replace("_START", "_END"));
    payload.set("span_event_timestamp", payload.get("event_timestamp"));
    payload.put("event_timestamp", secondsOf(event));
    payload.withObjectProperty("data").put("output", cut(output));
    payload.withObjectProperty("metadata").put("failed", failed);
    return new Step(start.id(), start.parent(), payload);
  }

  private Step modelEnd(Event.ModelEnded event) {
    String output =
        event.reply().map(Steps::textOf).or(() -> event.failure().map(Texts::messageOf)).orElse("");
    Step step = end(event, output, event.failure().isPresent());
    Usage usage = event.usage();
    ObjectNode tokens =
        tokensOf(usage)
            .put("cached_tokens", usage.cachedTokens())
            .put("cache_write_tokens", usage.cacheWriteTokens())
            .put("reasoning_tokens", usage.reasoningTokens());
    step.payload().putObject("usage_info").put("num_llm_calls", 1).set("token_usage", tokens);
    return step;
  }

  /** A call's reports share one id, so that a client shows each in place of the one before. */
  private Step progress(Event.ToolProgress event, Step call) {
    Progress report = event.progress();
    String id = call.id() + "-progress";
    ObjectNode payload = create(event, "CUSTOM_END", "progress", call.id()).payload();
    payload.put("UUID", id).putObject("data").put("output", report.toString());
    ObjectNode parts = payload.withObjectProperty("metadata").putObject("progress");
    report.done().ifPresent(done -> parts.put("done", done));
    report.total().ifPresent(total -> parts.put("total", total));
    parts.put("message", report.message());
    return new Step(id, call.id(), payload);
  }

  private Step note(Event.Note note) {
    String kind = note.kind().name().toLowerCase(Locale.ROOT);
    Step step = create(note, "CUSTOM_END", kind, parentOf(note.path() + "/"));
    step.payload().putObject("data").put("output", cut(note.text()));
    if (note.kind() == Event.Note.Kind.PLAN) {
      Json.tryParse(note.text())
          .ifPresent(
              plan -> step.payload().withObjectProperty("metadata").set("plan", graph(plan)));
    }
    note.route().ifPresent(route -> describe(route, step.payload().withObjectProperty("metadata")));
    return step;
  }

  private static void describe(Route route, ObjectNode metadata) {
    ObjectNode json = metadata.putObject("route").put("branch", route.branch());
    ArrayNode scores =
        json.put("decider", route.decider().name().toLowerCase(Locale.ROOT)).putArray("scores");
    for (Route.Score score : route.scores()) {
      scores.addObject().put("branch", score.branch()).put("value", score.value());
    }
  }

  private Step create(Event event, String type, String name, String parent) {
    String id = run + "-" + ++count;
    ObjectNode payload =
        Json.object()
            .put("event_type", type)
            .put("event_timestamp", secondsOf(event))
            .put("name", Texts.shorten(name, 200))
            .put("UUID", id);
    payload.putObject("metadata").put("path", event.path());
    return new Step(id, parent, payload);
  }

  /** The nearest agent or tool call above a path. */
  private String parentOf(String path) {
    for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      Step above = open.get(path.substring(0, end));
      if (above != null && !above.type().equals("LLM_START")) {
        return above.id();
      }
    }
    return ROOT;
  }

  /** The plan with its inputs as text, since JavaScript would round their long numbers. */
  private static JsonNode graph(JsonNode plan) {
    for (JsonNode step : plan.path("steps")) {
      if (step instanceof ObjectNode node) {
        node.put("input", Texts.shorten(Json.write(node.path("input")), 200));
        node.put("plan", Texts.shorten(node.path("plan").asText(), 200));
        for (String clause : List.of("forEach", "when", "extract")) {
          if (node.has(clause)) {
            node.put(clause, Texts.shorten(Json.display(node.get(clause)), 200));
          }
        }
      }
    }
    return plan;
  }

  private static String textOf(ChatReply reply) {
    Stream<String> calls =
        reply.message().toolCalls().stream().map(call -> call.name() + " " + call.arguments());
    return Stream.concat(Stream.of(reply.text()), calls).collect(joining("\n")).strip();
  }

  private static BigDecimal secondsOf(Event event) {
    Instant time = event.time();
    return BigDecimal.valueOf(time.getEpochSecond() * 1_000_000 + time.getNano() / 1000, 6);
  }

  private static String cut(String text) {
    return Texts.shorten(text, LONGEST_TEXT);
  }
}
