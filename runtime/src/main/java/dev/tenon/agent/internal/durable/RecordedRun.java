package dev.tenon.agent.internal.durable;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.internal.run.ModelCaller;
import dev.tenon.agent.spi.TaskJson;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import dev.tenon.model.spi.ValueJson;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a journal says has happened. */
final class RecordedRun {

  // A step that was tried again keeps its place, and only its last attempt.
  private final Map<Key, Event> events = new LinkedHashMap<>();
  private final Map<String, Integer> notes = new HashMap<>();
  private final Map<String, RecordedLoop> loops = new HashMap<>();
  private final Map<String, RecordedCall> calls = new LinkedHashMap<>();
  private final Map<String, RecordedHold> holds = new LinkedHashMap<>();

  private final Map<ToolCall, String> approvalsSpent = new HashMap<>();
  private final List<Map.Entry<String, Usage>> paid = new ArrayList<>();
  private final JsonNode header;
  private final Task task;

  private record Key(String path, boolean isEnd, int noteNumber) {}

  /** A run that has only its first record so far. */
  RecordedRun(JsonNode header, Task task) {
    this.header = header;
    this.task = task;
  }

  static RecordedRun of(List<String> lines) {
    Iterator<JsonNode> records = Records.read(lines);
    JsonNode record = records.next();
    try {
      RecordedRun past = new RecordedRun(record, TaskJson.read(record));
      EventJson reader = new EventJson();
      while (records.hasNext()) {
        record = records.next();
        past.add(record, reader.read(record));
      }
      return past;
    } catch (JournalException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new JournalException(
          Kind.DAMAGED,
          "Line " + record.path("n").asText() + " of the journal cannot be understood: " + e,
          e);
    }
  }

  String agent() {
    return header.path("path").asText();
  }

  JsonNode header() {
    return header;
  }

  /** The task, as far as a journal keeps it. */
  Task task() {
    return task;
  }

  List<Event> events() {
    return List.copyOf(events.values());
  }

  /** How the whole run last ended, unless it has been taken up since. */
  Optional<Outcome> outcome() {
    Event end = events.get(new Key(agent(), true, 0));
    return end instanceof Event.RunEnded ended
        ? Optional.of(
            ended
                .outcome()
                .withEvents(events().stream().filter(event -> !event.equals(end)).toList()))
        : Optional.empty();
  }

  /** How the run ended, if resuming it could change nothing. */
  Optional<Outcome> finalOutcome() {
    return outcome().filter(end -> end.status().isFinal());
  }

  RecordedLoop loop(String run) {
    return requireNonNullElse(loops.get(run), new RecordedLoop());
  }

  /**
   * The steps of a run that need not be taken again, each with its events, which end with its own
   * end.
   */
  Map<String, List<Event>> finishedSteps(String run) {
    RecordedLoop steps = loop(run);
    Map<String, List<Event>> byStep = new HashMap<>();
    String below = run + "/";
    for (Event event : steps.started.isEmpty() ? List.<Event>of() : events.values()) {
      String path = event.path();
      if (!path.startsWith(below)) {
        continue;
      }
      while (path.length() > run.length() && !steps.started.contains(path)) {
        path = parentOf(path);
      }
      if (steps.started.contains(path)) {
        byStep.computeIfAbsent(path, unused -> new ArrayList<>()).add(event);
      }
    }
    byStep.forEach(this::putEndLast);
    byStep.entrySet().removeIf(step -> !hasFinished(step.getKey(), step.getValue(), steps));
    return byStep;
  }

  /** The request of the last of a run's steps that asked a model. */
  Optional<Event.ModelStarted> lastRequest(String run) {
    return loop(run).started.stream()
        .map(path -> events.get(new Key(path, false, 0)))
        .filter(Event.ModelStarted.class::isInstance)
        .map(Event.ModelStarted.class::cast)
        .reduce((earlier, later) -> later);
  }

  /** The caller's approvals that were used, each with the step that used it. */
  Map<ToolCall, String> approvalsSpent() {
    return approvalsSpent;
  }

  /** The usage of every attempt at the steps of a run, and at those of the runs nested in it. */
  List<Usage> paidUnder(String run) {
    String below = run + "/";
    return paid.stream()
        .filter(one -> one.getKey().startsWith(below))
        .map(Map.Entry::getValue)
        .toList();
  }

  int notes(String path) {
    return notes.getOrDefault(path, 0);
  }

  Map<String, RecordedCall> calls() {
    return calls;
  }

  List<RecordedHold> holds() {
    return List.copyOf(holds.values());
  }

  /** The holds that wait for a decision now. */
  List<RecordedHold> waiting() {
    boolean over = finalOutcome().isPresent();
    return holds.values().stream().filter(hold -> !over && hold.decidedBy().isEmpty()).toList();
  }

  /** The calls that wait for a person to say whether they had their effect. */
  List<ToolCall> heldInDoubt() {
    return waiting().stream()
        .filter(hold -> hold.reason() == Hold.Reason.EFFECT_UNKNOWN)
        .map(Hold::call)
        .toList();
  }

  /** Takes in a record that is not an event, and has just been written. */
  void add(JsonNode record) {
    add(record, null);
  }

  /** A run that a tool started may outlast the call. A branch's outcome gets its events back. */
  private void putEndLast(String path, List<Event> ofStep) {
    Event end = events.get(new Key(path, true, 0));
    if (end instanceof Event.ToolEnded || end instanceof Event.RunEnded) {
      ofStep.remove(end);
      if (end instanceof Event.RunEnded ended) {
        Event.RunStarted start = (Event.RunStarted) ofStep.get(0);
        end =
            new Event.RunEnded(
                start, ended.time(), ended.outcome().withEvents(List.copyOf(ofStep)));
      }
      ofStep.add(end);
    } else if (asksModel(ofStep)) {
      // A note may follow the reply.
      while (ofStep.get(ofStep.size() - 1) instanceof Event.Note) {
        Collections.rotate(ofStep, 1);
      }
    }
  }

  private static boolean asksModel(List<Event> ofStep) {
    return ofStep.stream()
        .filter(event -> !(event instanceof Event.Note))
        .limit(1)
        .anyMatch(Event.ModelStarted.class::isInstance);
  }

  private static boolean hasFinished(String path, List<Event> events, RecordedLoop steps) {
    Event last = events.get(events.size() - 1);
    if (asksModel(events)) {
      // Once requests are cut, a reply may be a summary or ask for a page, and not end its step.
      boolean isCut =
          !steps.cuts.isEmpty()
              || events.stream()
                  .anyMatch(
                      it -> it instanceof Event.Note note && note.kind() == Event.Note.Kind.CUT);
      return last instanceof Event.ModelEnded ended
          && ended.reply().isPresent()
          && (!isCut || steps.seen.contains(path));
    }
    if (last instanceof Event.RunEnded ended && last.path().equals(path)) {
      // A failure that the loop did not go on from, such as an outage, is worth another try.
      return ended.outcome().isAnswered() || steps.actedOn.contains(path);
    }
    return last instanceof Event.ToolEnded ended
        && last.path().equals(path)
        && ended.state() == Event.ToolEnded.State.SETTLED;
  }

  private void add(JsonNode record, @Nullable Event event) {
    String path = record.path("path").asText();
    if (event instanceof Event.Note) {
      events.put(new Key(path, false, notes.merge(path, 1, Integer::sum)), event);
    } else if (event != null) {
      if (event instanceof Event.ModelStarted) {
        events.remove(new Key(path + ModelCaller.AGAIN, false, 0));
        events.remove(new Key(path + ModelCaller.AGAIN, true, 0));
      }
      events.remove(new Key(path, true, 0));
      events.put(new Key(path, event instanceof Event.Ended, 0), event);
    }
    switch (record.path("type").asText()) {
      case "step" -> loopAt(record.path("run").asText()).start(path);
      case "seen" -> loopAt(record.path("run").asText()).see(path);
      case "run_started" -> loop(parentOf(path)).forget(path);
      case "spent" -> approvalsSpent.put(ValueJson.readCall(record.path("call")), path);
      case "model_ended", "paid" ->
          paid.add(Map.entry(path, ValueJson.readUsage(record.path("usage"))));
      case "history" -> loopAt(path).history = messagesIn(record);
      case "verdicts" ->
          loopAt(path).verdicts.put(record.path("key").asText(), record.path("list"));
      case "cuts" -> loopAt(record.path("run").asText()).cut(path, record);
      case "found" -> loopAt(path).found = record.path("text").asText();
      case "remembered" -> loopAt(path).remembered = messagesIn(record);
      case "storing" -> loopAt(path).alikeWhenStoring = record.path("alike").asInt();
      case "tool_started" ->
          calls.computeIfAbsent(path, unused -> new RecordedCall()).began(record);
      case "tool_ended" -> call(path).ended(record);
      case "held" -> {
        RecordedHold hold = RecordedHold.of(record, call(path).returns());
        holds.put(hold.id(), hold);
        call(path).held(hold);
      }
      case "decided" -> {
        holds.compute(
            record.path("hold").asText(), (id, hold) -> requireNonNull(hold).after(record));
        call(path).decided(record);
      }
      case "edited" -> {
        // An approver who was asked on the spot had no hold.
        holds.computeIfPresent(record.path("hold").asText(), (id, hold) -> hold.after(record));
        call(path).edited(record);
      }
      default -> {}
    }
  }

  private RecordedLoop loopAt(String run) {
    return loops.computeIfAbsent(run, unused -> new RecordedLoop());
  }

  private static List<Message> messagesIn(JsonNode record) {
    return ValueJson.readList(record.path("messages"), ValueJson::readMessage);
  }

  private static String parentOf(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  RecordedCall call(String path) {
    return requireNonNull(calls.get(path));
  }
}
