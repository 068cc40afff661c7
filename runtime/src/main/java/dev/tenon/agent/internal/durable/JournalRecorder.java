package dev.tenon.agent.internal.durable;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.internal.run.Effects;
import dev.tenon.agent.internal.run.Recorder;
import dev.tenon.agent.internal.run.Replay;
import dev.tenon.agent.internal.run.Scope;
import dev.tenon.agent.spi.Held;
import dev.tenon.agent.spi.Host;
import dev.tenon.agent.spi.QuestionJson;
import dev.tenon.agent.spi.TaskJson;
import dev.tenon.internal.Edit;
import dev.tenon.internal.Labels;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.RunState;
import dev.tenon.model.Usage;
import dev.tenon.model.spi.ValueJson;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one attempt at a run to its journal. It writes no more once that has ended, or a write has
 * failed.
 */
final class JournalRecorder implements Recorder {
  private static final Duration NEVER = ChronoUnit.MILLENNIA.getDuration();

  // Writing a record makes passing copies of it, so a JVM writes one large record at a time.
  private static final int LARGE_CHARS = 2_000_000;
  private static final Object LARGE_RECORD = new Object();

  private final Records records;
  private final RecordedRun past;
  private final boolean resumed;
  private final EventJson json = new EventJson();
  private final Map<String, Integer> notes = new HashMap<>();
  private final Set<String> effects = new HashSet<>();
  private final Map<String, ToolCall> inDoubt = new LinkedHashMap<>();
  // The runs that these calls start are not replayed: each call is made again whole, or never.
  private final Set<String> wholeCalls = new HashSet<>();
  private final List<ToolCall> heldInDoubt = new ArrayList<>();
  private boolean hasBegun;
  private boolean hasHeld;
  private boolean closed;

  JournalRecorder(Records records, RecordedRun past, boolean resumed) {
    this.records = records;
    this.past = past;
    this.resumed = resumed;
    this.hasBegun = resumed;
  }

  RecordedRun past() {
    return past;
  }

  @Override
  public String runId(Host host) {
    return past.header().path("id").asText();
  }

  @Override
  public boolean isResumed() {
    return resumed;
  }

  @Override
  public boolean predatesMarks() {
    return past.header().path("format").asInt() < 2;
  }

  @Override
  public Replay replayOf(Scope scope) {
    JournalTurn turn = new JournalTurn(this, scope);
    return isNeverResumed()
        ? Replay.ofOnly(turn)
        : new Replay(new JournalSteps(this, scope), new JournalCalls(this, scope), turn);
  }

  private boolean isNeverResumed() {
    return past.task().labels().containsKey(Labels.NEVER_RESUMED);
  }

  /** The verdicts on the task are not kept, since it is written as they left it. */
  @Override
  public void begin(Task task) {
    if (!hasBegun) {
      hasBegun = true;
      append(past.header().<ObjectNode>deepCopy().setAll(TaskJson.write(task)), false);
    }
  }

  @Override
  public boolean isRepeated(Event event, String run) {
    return event instanceof Event.Note
        && event.path().equals(run)
        && notes.merge(run, 1, Integer::sum) <= past.notes(run);
  }

  @Override
  public void event(Event event, String run) {
    if (event instanceof Event.RunStarted) {
      json.resumeAfter(run, past);
    }
    if (charsOf(event) < LARGE_CHARS) {
      write(event, run);
    } else {
      synchronized (LARGE_RECORD) {
        write(event, run);
      }
    }
  }

  /** Of a call's starts the last counts, and this one says that it may safely be made again. */
  @Override
  public void withdraw(Event.ToolStarted call, String run) {
    if (inDoubt.remove(call.path()) != null) {
      ObjectNode again = json.write(call, run).put("risky", false);
      append(again.put("signature", signature(call.spec().orElse(null))), false);
    }
  }

  private static int charsOf(Event event) {
    if (event instanceof Event.ToolStarted started) {
      return started.call().arguments().length();
    } else if (event instanceof Event.ToolEnded ended) {
      return ended.result().text().length()
          + ended.result().media().stream().mapToInt(Media::size).sum();
    }
    return event instanceof Event.RunEnded ended && ended.outcome().isAnswered()
        ? ended.outcome().text().length()
        : 0;
  }

  /** A call that may have an effect is on disk before it begins, and again once it has ended. */
  private void write(Event event, String run) {
    ObjectNode record = json.write(event, run);
    if (event instanceof Event.RunEnded ended && !run.contains("/")) {
      end(record, ended.outcome());
    } else if (event instanceof Event.ToolStarted started) {
      ToolSpec spec = started.spec().orElse(null);
      record.put("signature", signature(spec)).put("risky", false);
      if (spec != null) {
        begin(started, spec, run, record);
      }
      append(record, effects.contains(event.path()));
    } else if (event instanceof Event.ToolEnded ended) {
      if (ended.state() == Event.ToolEnded.State.SETTLED) {
        inDoubt.remove(event.path());
      }
      append(record, effects.remove(event.path()));
    } else {
      append(record, false);
    }
  }

  /** A call that cannot safely be made again is in doubt from here until it has been settled. */
  private void begin(Event.ToolStarted started, ToolSpec spec, String run, ObjectNode record) {
    if (!spec.readOnly()) {
      effects.add(started.path());
    }
    if (!Effects.takesTurn(spec) || isInsideCall(run)) {
      return;
    }
    wholeCalls.add(started.path());
    if (!spec.readOnly() && !Effects.isRepeatable(spec)) {
      record.put("risky", true).put("returns", ValueJson.signature(spec.outputSchema()));
      RecordedCall before = past.calls().get(started.path());
      if (before == null || before.given().isEmpty()) {
        inDoubt.put(started.path(), started.call());
      }
    }
  }

  private boolean isInsideCall(String run) {
    for (int end = run.lastIndexOf('/'); end > 0; end = run.lastIndexOf('/', end - 1)) {
      if (wholeCalls.contains(run.substring(0, end))) {
        return true;
      }
    }
    return false;
  }

  /** The calls that this attempt leaves in doubt are held at once, so that a person finds them. */
  private void end(ObjectNode record, Outcome outcome) {
    RunState state = RunState.FINISHED;
    if (!outcome.status().isFinal() && !isNeverResumed()) {
      inDoubt.forEach(
          (path, call) ->
              append(held(path, Hold.Reason.EFFECT_UNKNOWN, call), false, RunState.WAITING));
      boolean waits = hasHeld || !inDoubt.isEmpty() || !past.waiting().isEmpty();
      state = waits ? RunState.WAITING : RunState.STOPPED;
    }
    append(record, true, state);
    closed = true;
  }

  @Override
  public Map<ToolCall, String> approvalsSpent() {
    return past.approvalsSpent();
  }

  @Override
  public void spent(String path, ToolCall exact) {
    append(Records.of("spent", path).set("call", ValueJson.call(exact)), true);
  }

  @Override
  public void paid(String path, Usage usage) {
    append(Records.of("paid", path).set("usage", ValueJson.usage(usage)), false);
  }

  void edit(String path, Edit edit) {
    inDoubt.remove(path);
    append(edited(path, edit), true);
  }

  /**
   * A type of its own, since a release that knows no edits would take a decision for a plain yes.
   */
  static ObjectNode edited(String path, Edit edit) {
    return Records.of("edited", path).put("by", edit.by()).put("arguments", edit.arguments());
  }

  void hold(String path, Held why, List<Influence> influences) {
    Hold.Reason reason = why.reason();
    ToolCall call = why.call();
    ObjectNode record = ValueJson.influenced(held(path, reason, call), influences);
    why.question().ifPresent(question -> record.set("question", QuestionJson.write(question)));
    if (!why.problem().isEmpty()) {
      record.put("problem", why.problem());
    }
    past.task()
        .approvalTimeout()
        .filter(time -> reason != Hold.Reason.EFFECT_UNKNOWN && time.compareTo(NEVER) < 0)
        .ifPresent(time -> record.put("expires", records.now().plus(time).toString()));
    inDoubt.remove(path);
    if (reason == Hold.Reason.EFFECT_UNKNOWN) {
      heldInDoubt.add(call);
    }
    hasHeld = true;
    append(record, true);
  }

  @Override
  public List<ToolCall> heldInDoubt() {
    return Stream.concat(past.heldInDoubt().stream(), heldInDoubt.stream()).toList();
  }

  /**
   * Before a run is resumed: denies the requests that have expired, and holds the calls in doubt.
   */
  void reviewHolds() {
    List<ObjectNode> due = new ArrayList<>();
    for (RecordedHold hold : past.waiting()) {
      if (hold.hasExpired(records.now())) {
        due.add(hold.expire());
      }
    }
    past.calls()
        .forEach(
            (path, call) -> {
              if (call.isInDoubt()) {
                due.add(held(path, Hold.Reason.EFFECT_UNKNOWN, call.call()));
              }
            });
    // Nothing runs while a call is in doubt.
    boolean blocked = !past.heldInDoubt().isEmpty();
    for (ObjectNode record : due) {
      blocked |= record.has("reason");
      RunState state = blocked ? RunState.WAITING : RunState.ACTIVE;
      past.add(record.put("n", records.append(record, true, state)));
    }
  }

  private ObjectNode held(String path, Hold.Reason reason, ToolCall call) {
    ObjectNode record = Records.of("held", path).put("reason", reason.name());
    String holdPrefix = past.header().path("holdPrefix").asText();
    if (!holdPrefix.isEmpty()) {
      record.put("prefix", holdPrefix);
    }
    return record.set("call", ValueJson.call(call));
  }

  /**
   * What a tool takes, without the words that describe it. Empty for a tool that does not exist.
   */
  static String signature(@Nullable ToolSpec spec) {
    return spec == null ? "" : ValueJson.signature(spec.inputSchema());
  }

  void append(ObjectNode record, boolean sync) {
    append(record, sync, RunState.ACTIVE);
  }

  private void append(ObjectNode record, boolean sync, RunState state) {
    if (hasBegun && !closed) {
      try {
        records.append(record, sync, state);
      } catch (JournalException e) {
        closed = true;
        throw e;
      }
    }
  }
}
