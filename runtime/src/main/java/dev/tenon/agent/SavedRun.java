package dev.tenon.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import dev.tenon.journal.RunState;
import dev.tenon.tool.ToolResult;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A run as its journal had it when this was read, and the way to decide on the calls that it waits
 * for. A decision is only written down: {@link Agent#resume} acts on it. Any method may throw a
 * {@link JournalException}.
 */
public final class SavedRun {
  private final Journal journal;
  private final Past past;
  private final InstantSource clock;

  private SavedRun(Journal journal, InstantSource clock) {
    this.journal = journal;
    this.past = Past.of(journal.read());
    this.clock = clock;
  }

  /** Reads a journal, also one that is being written. */
  public static SavedRun read(Journal journal) {
    return read(journal, Host.LOCAL);
  }

  static SavedRun read(Journal journal, InstantSource clock) {
    return new SavedRun(journal, clock);
  }

  /** The agent's name. */
  public String agent() {
    return past.header().path("path").asText();
  }

  /** What it was asked. */
  public String input() {
    return past.header().path("input").asText();
  }

  /** A value that the task was labelled with. */
  public Optional<String> label(String name) {
    return Optional.ofNullable(past.header().path("labels").get(name)).map(JsonNode::asText);
  }

  /** All that has happened. Of a step that was tried again, only the last attempt is here. */
  public List<Event> events() {
    return past.events();
  }

  /** How it last ended. Empty while it is running, and after a crash. */
  public Optional<Outcome> outcome() {
    return past.outcome();
  }

  /** Every call that has waited for a person, with who decided and when. */
  public List<Hold> holds() {
    return past.holds();
  }

  /** The calls that wait for a decision now. */
  public List<Hold> waiting() {
    return waitingIn(past);
  }

  /** Lets a call that has not run yet run, once. */
  public void approve(String holdId, String by) {
    decide(
        holdId,
        by,
        hold -> {
          if (hold.reason() != Hold.Reason.APPROVAL) {
            throw mismatch(
                hold,
                "began and may have had its effect. Check, then confirm it, run it again or deny it.");
          }
          return null;
        });
  }

  /** Lets a call whose effect is unknown run once more. */
  public void runAgain(String holdId, String by) {
    decide(
        holdId,
        by,
        hold -> {
          requireBegun(hold, "run again");
          return null;
        });
  }

  /** Keeps the call from running. The model is told the reason. */
  public void deny(String holdId, String by, String reason) {
    decide(holdId, by, hold -> denial(hold, reason));
  }

  /**
   * Says that a call whose effect was unknown did have it, and what the tool would have returned.
   * Text is taken for any tool, though a plan cannot then refer to parts of it.
   *
   * @throws IllegalArgumentException if the result is JSON that does not fit the output schema
   */
  public void confirm(String holdId, String by, ToolResult result) {
    decide(
        holdId,
        by,
        hold -> {
          requireBegun(hold, "confirm");
          return GivenResults.fit(result, hold.outputSchema());
        });
  }

  static List<Hold> waitingIn(Past past) {
    boolean over = past.outcome().filter(Outcome::isFinal).isPresent();
    return past.holds().stream().filter(hold -> !over && hold.decidedBy().isEmpty()).toList();
  }

  static ToolResult denial(Hold hold, String reason) {
    String what =
        hold.reason() == Hold.Reason.APPROVAL
            ? " did not run: it was denied. "
            : " was cut short, and a person chose not to run it again. ";
    return ToolResult.error(
        ToolResult.Failure.DENIED, (hold.call().name() + what + reason).strip());
  }

  static ObjectNode decision(Hold hold, String by, @Nullable ToolResult result) {
    ObjectNode record = Records.of("decided", hold.path()).put("hold", hold.id()).put("by", by);
    return result == null ? record : record.set("result", ValueJson.result(result));
  }

  private static void requireBegun(Hold hold, String verb) {
    if (hold.reason() != Hold.Reason.EFFECT_UNKNOWN) {
      throw mismatch(hold, "has not run, so there is nothing to " + verb + ".");
    }
  }

  private static JournalException mismatch(Hold hold, String why) {
    return new JournalException(Kind.MISMATCH, hold.call().name() + " " + why);
  }

  /** Reads the journal again under its lock, so that of two decisions only the first counts. */
  private void decide(String holdId, String by, Function<Hold, @Nullable ToolResult> result) {
    if (by.isBlank()) {
      throw new IllegalArgumentException("A decision needs the name of whoever makes it");
    }
    try (Journal.Writer writer = openToDecide(holdId)) {
      Past now = Past.of(writer.records());
      Hold hold = undecided(now, holdId);
      RunState state = waitingIn(now).size() > 1 ? RunState.WAITING : RunState.ACTIVE;
      new Records(writer, clock).append(decision(hold, by, result.apply(hold)), true, state);
    }
  }

  private Journal.Writer openToDecide(String holdId) {
    try {
      return Journals.openSoon(journal);
    } catch (JournalException e) {
      if (e.kind() == Kind.IN_USE) {
        // The holder may be acting on an earlier decision, and then trying again is of no use.
        undecided(Past.of(journal.read()), holdId);
      }
      throw e;
    }
  }

  private Hold undecided(Past past, String holdId) {
    Hold hold =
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
    if (!waitingIn(past).contains(hold)) {
      throw new JournalException(
          Kind.ALREADY_DECIDED,
          hold.decidedBy()
              .map(who -> who + " has already decided on " + hold.call().name() + ".")
              .orElse("The run is over."));
    }
    return hold;
  }
}
