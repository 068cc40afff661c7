package dev.tenon.agent.internal.durable;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Hold.Reason;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Edit;
import dev.tenon.internal.Json;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import dev.tenon.journal.RunState;
import dev.tenon.model.Message;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** A run as its journal had it when this was read, and the writing of decisions to that journal. */
public final class JournalledRun implements SavedRun {
  private final Journal journal;
  private final RecordedRun past;
  private final InstantSource clock;
  private final EditCheck edits;

  public JournalledRun(Journal journal, InstantSource clock) {
    this(journal, RecordedRun.of(journal.read()), clock, EditCheck.BY_SCHEMA);
  }

  private JournalledRun(Journal journal, RecordedRun past, InstantSource clock, EditCheck edits) {
    this.journal = journal;
    this.past = past;
    this.clock = clock;
    this.edits = edits;
  }

  @Override
  public String agent() {
    return past.agent();
  }

  @Override
  public String input() {
    return past.task().input();
  }

  @Override
  public List<Media> media() {
    return past.task().media();
  }

  @Override
  public Optional<List<Message>> conversation() {
    return JournalTurn.conversationAfter(past);
  }

  @Override
  public Optional<String> label(String name) {
    return Optional.ofNullable(past.task().labels().get(name));
  }

  @Override
  public List<Event> events() {
    return past.events();
  }

  @Override
  public Optional<Outcome> outcome() {
    return past.outcome();
  }

  @Override
  public List<Hold> holds() {
    return List.copyOf(past.holds());
  }

  @Override
  public List<Hold> waiting() {
    return List.copyOf(past.waiting());
  }

  @Override
  public SavedRun checkedBy(Agent agent, ToolContext context) {
    return new JournalledRun(journal, past, clock, new EditCheck(List.of(agent), context));
  }

  @Override
  public void approve(String holdId, String by) {
    decide(holdId, by, (hold, now) -> heldFor(Reason.APPROVAL, hold, "approve").decide(by, null));
  }

  @Override
  public void approve(String holdId, String by, String arguments) {
    decide(
        holdId,
        by,
        (hold, now) ->
            approval(heldFor(Reason.APPROVAL, hold, "approve"), new Edit(arguments, by), now));
  }

  @Override
  public void answer(String holdId, String by, Answer answer) {
    decide(holdId, by, (hold, now) -> heldFor(Reason.QUESTION, hold, "answer").reply(by, answer));
  }

  @Override
  public void runAgain(String holdId, String by) {
    decide(
        holdId,
        by,
        (hold, now) -> heldFor(Reason.EFFECT_UNKNOWN, hold, "run again").decide(by, null));
  }

  @Override
  public void deny(String holdId, String by, String reason) {
    decide(holdId, by, (hold, now) -> hold.deny(by, reason));
  }

  @Override
  public void confirm(String holdId, String by, ToolResult result) {
    decide(
        holdId,
        by,
        (hold, now) ->
            heldFor(Reason.EFFECT_UNKNOWN, hold, "confirm")
                .decide(by, GivenResults.fit(result, hold.outputSchema())));
  }

  private ObjectNode approval(RecordedHold hold, Edit edit, RecordedRun now) {
    edits.require(edit, hold, now);
    return edit.changes(hold.call().arguments())
        ? JournalRecorder.edited(hold.path(), edit).put("hold", hold.id())
        : hold.decide(edit.by(), null);
  }

  /** The hold, unless it has another reason. */
  private static RecordedHold heldFor(Reason reason, RecordedHold hold, String verb) {
    if (hold.reason() != reason) {
      String why =
          switch (hold.reason()) {
            case APPROVAL -> "has not run, so there is nothing to " + verb + ".";
            case EFFECT_UNKNOWN ->
                "began and may have had its effect. Check, then confirm it, run it again or deny it.";
            case QUESTION -> "asks a question. Answer it, or deny it.";
          };
      throw new JournalException(Kind.MISMATCH, hold.call().name() + " " + why);
    }
    return hold;
  }

  /** Reads the journal again under its lock, so that of two decisions only the first counts. */
  private void decide(
      String holdId, String by, BiFunction<RecordedHold, RecordedRun, ObjectNode> decision) {
    if (by.isBlank()) {
      throw new IllegalArgumentException("A decision needs the name of whoever makes it");
    }
    try (Journal.Writer writer = openToDecide(holdId)) {
      RecordedRun now = RecordedRun.of(writer.records());
      RecordedHold hold = undecided(now, holdId);
      RunState state = now.waiting().size() > 1 ? RunState.WAITING : RunState.ACTIVE;
      new Records(writer, clock).append(decision.apply(hold, now), true, state);
    }
  }

  private Journal.Writer openToDecide(String holdId) {
    try {
      return Records.openSoon(journal);
    } catch (JournalException e) {
      if (e.kind() == Kind.IN_USE) {
        // The holder may be acting on an earlier decision, and then trying again is of no use.
        undecided(RecordedRun.of(journal.read()), holdId);
      }
      throw e;
    }
  }

  private RecordedHold undecided(RecordedRun past, String holdId) {
    RecordedHold hold =
        past.holds().stream()
            .filter(other -> other.id().equals(holdId))
            .findFirst()
            .orElseThrow(
                () ->
                    new JournalException(
                        Kind.NO_SUCH_HOLD, "The journal has no hold " + Json.quote(holdId) + "."));
    if (hold.hasExpired(clock.instant()) && hold.decidedBy().orElse("").isEmpty()) {
      throw new JournalException(
          Kind.EXPIRED,
          "The request for "
              + hold.call().name()
              + " expired at "
              + hold.expires().orElseThrow()
              + ".");
    }
    if (!past.waiting().contains(hold)) {
      throw new JournalException(
          Kind.ALREADY_DECIDED,
          hold.decidedBy()
              .map(who -> who + " has already decided on " + hold.call().name() + ".")
              .orElse("The run is over."));
    }
    return hold;
  }
}
