package dev.tenon.server;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.tool.Progress;
import dev.tenon.tool.ToolResult;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
  // By path. A start stays, since what a step began may outlast it.
  private final Map<String, Step> starts = new HashMap<>();
  private final Map<String, Integer> notes = new HashMap<>();
  private final Set<String> guarded = new HashSet<>();
  private final Set<String> aboveWaitingRun = new HashSet<>();
  private final boolean cuts;
  private final boolean seesHistory;
  private int count;

  Steps() {
    this(/* cuts= */ true, /* seesHistory= */ true);
  }

  private Steps(boolean cuts, boolean seesHistory) {
    this.cuts = cuts;
    this.seesHistory = seesHistory;
  }

  /** A model's input may quote earlier turns, so only a reader who may see those is shown it. */
  static Steps forReader(boolean seesHistory) {
    return new Steps(/* cuts= */ true, seesHistory);
  }

  /** Steps whose texts are not cut. */
  static Steps whole() {
    return new Steps(/* cuts= */ false, /* seesHistory= */ true);
  }

  /** A payload, and where it stands in the tree of steps. A start and its end share their id. */
  record Step(String id, String parent, ObjectNode payload) {
    String type() {
      return payload.path("event_type").asText();
    }

    String name() {
      return payload.path("name").asText();
    }

    ObjectNode metadata() {
      return payload.withObjectProperty("metadata");
    }
  }

  /** How a step ended. Unlike {@code failed}, it tells a wait or a stop from a failure. */
  private enum Ending {
    DONE,
    FAILED,
    DENIED,
    /** It waits for a person, or was held back. */
    PAUSED,
    STOPPED,
    /** It was cut short, and may have had its effect. */
    UNKNOWN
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
      payload
          .withObjectProperty("metadata")
          .put("withheld", true)
          .remove(List.of("plan", "skipped", "cut", "media"));
      payload.path("data").properties().forEach(text -> text.setValue(WITHHELD));
    }
    return step;
  }

  /** Empty for a kind of event that has no step. */
  Optional<Step> of(Event event) {
    if (event instanceof Event.RunStarted start) {
      String type = parentOf(start.path()).equals(ROOT) ? "WORKFLOW_START" : "FUNCTION_START";
      return Optional.of(begin(start, type, start.agent(), start.input()));
    } else if (event instanceof Event.ModelStarted start) {
      List<Message> messages = start.request().messages();
      String last = messages.isEmpty() ? "" : messages.get(messages.size() - 1).text();
      return Optional.of(
          begin(start, "LLM_START", start.model(), seesHistory ? last : WITHHELD.asText()));
    } else if (event instanceof Event.ToolStarted start) {
      Step step = begin(start, "TOOL_START", start.call().name(), start.call().arguments());
      step.metadata().put("effect", start.hasEffect());
      return Optional.of(step);
    } else if (event instanceof Event.RunEnded end) {
      return Optional.of(runEnd(end));
    } else if (event instanceof Event.ModelEnded end) {
      return Optional.of(modelEnd(end));
    } else if (event instanceof Event.ToolEnded end) {
      return Optional.of(toolEnd(end));
    } else if (event instanceof Event.ToolProgress report) {
      return Optional.ofNullable(starts.get(report.path())).map(call -> progress(report, call));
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
    putText(step, "input", input);
    starts.put(event.path(), step);
    return step;
  }

  private Step end(Event.Ended event, String output, Ending ending) {
    Step start = startOf(event);
    ObjectNode payload = start.payload().deepCopy();
    payload.put("event_type", start.type().replace("_START", "_END"));
    payload.set("span_event_timestamp", payload.get("event_timestamp"));
    payload.put("event_timestamp", secondsOf(event));
    Step step = new Step(start.id(), start.parent(), payload);
    putText(step, "output", output);
    step.metadata().put("failed", ending != Ending.DONE).put("ending", lower(ending));
    return step;
  }

  private Step startOf(Event.Ended event) {
    return requireNonNull(starts.get(event.path()));
  }

  private Step runEnd(Event.RunEnded event) {
    Outcome outcome = event.outcome();
    Ending ending =
        switch (outcome.status()) {
          case ANSWERED -> Ending.DONE;
          case WAITING -> Ending.PAUSED;
          case CANCELLED, EFFECT_UNKNOWN -> Ending.STOPPED;
          default -> Ending.FAILED;
        };
    Step step =
        end(event, outcome.isAnswered() ? outcome.text() : outcome.reasonForClient(), ending);
    if (ending == Ending.PAUSED) {
      aboveWaitingRun.add(step.parent());
    }
    step.metadata().set("token_usage", tokensOf(outcome.usage()));
    return step;
  }

  private Step toolEnd(Event.ToolEnded event) {
    Step step = end(event, event.result().text(), endingOf(event));
    if (!event.result().media().isEmpty()) {
      step.metadata().set("media", MediaJson.named(event.result().media()));
    }
    return step;
  }

  private Ending endingOf(Event.ToolEnded event) {
    ToolResult result = event.result();
    Step start = startOf(event);
    if (!result.isError()) {
      return Ending.DONE;
    } else if (event.state() == Event.ToolEnded.State.SETTLED) {
      return result.failure().orElseThrow() == ToolResult.Failure.DENIED
          ? Ending.DENIED
          : Ending.FAILED;
    } else if (event.state() == Event.ToolEnded.State.HELD
        || !result.ran()
        || aboveWaitingRun.contains(start.id())) {
      return Ending.PAUSED;
    }
    return start.metadata().path("effect").asBoolean() ? Ending.UNKNOWN : Ending.STOPPED;
  }

  private Step modelEnd(Event.ModelEnded event) {
    String output =
        event
            .reply()
            .map(reply -> textOf(reply.message()))
            .or(() -> event.failure().map(Texts::messageOf))
            .orElse("");
    Ending ending =
        event
            .failure()
            .map(e -> e.kind() == ModelException.Kind.CANCELLED ? Ending.STOPPED : Ending.FAILED)
            .orElse(Ending.DONE);
    Step step = end(event, output, ending);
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
    Step step = create(note, "CUSTOM_END", lower(note.kind()), parentOf(note.path() + "/"));
    putText(step, "output", note.text());
    step.metadata().put("note", "note-" + notes.merge(note.path(), 1, Integer::sum));
    new NoteFields(cuts).add(note, step.metadata());
    return step;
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
      Step above = starts.get(path.substring(0, end));
      if (above != null && !above.type().equals("LLM_START")) {
        return above.id();
      }
    }
    return ROOT;
  }

  static String textOf(Message message) {
    Stream<String> calls =
        message.toolCalls().stream().map(call -> call.name() + " " + call.arguments());
    return Stream.concat(Stream.of(message.text()), calls).collect(joining("\n")).strip();
  }

  private static BigDecimal secondsOf(Event event) {
    Instant time = event.time();
    return BigDecimal.valueOf(time.getEpochSecond() * 1_000_000 + time.getNano() / 1000, 6);
  }

  /** A text that is cut has its whole length under {@code metadata.cut}. */
  private void putText(Step step, String side, String text) {
    boolean isCut = cuts && text.length() > LONGEST_TEXT;
    step.payload()
        .withObjectProperty("data")
        .put(side, isCut ? Texts.shorten(text, LONGEST_TEXT) : text);
    if (isCut) {
      step.metadata().withObjectProperty("cut").put(side, text.length());
    }
  }

  static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
