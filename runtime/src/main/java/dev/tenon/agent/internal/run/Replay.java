package dev.tenon.agent.internal.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.spi.Held;
import dev.tenon.internal.Edit;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One loop's part of a journal: what an earlier attempt did, and where this one writes. As they
 * stand here, its three sides are those of a loop with no journal.
 */
public record Replay(Steps steps, Calls calls, Turn turn) {
  static final Replay NONE = new Replay(new Steps() {}, new Calls() {}, new Turn() {});

  /** For a loop that works as if it had no journal, and only writes its turn to one. */
  public static Replay ofOnly(Turn turn) {
    return new Replay(NONE.steps, NONE.calls, turn);
  }

  /** The order in which the loop starts steps and sees them end. Only its own thread uses this. */
  public interface Steps {
    /** Whether the steps are written down, so that the run can pause and be taken up again. */
    default boolean areKept() {
      return false;
    }

    /**
     * The loop asks for this step. If that finished earlier, these are its events, with its end
     * last.
     */
    default List<Event> retrace(String path) {
      return List.of();
    }

    /** All that earlier attempts used here and below, in steps that are taken again too. */
    default List<Usage> paid() {
      return List.of();
    }

    /** Takes the next of the finished steps, in the order in which the loop first saw them. */
    default Optional<String> nextSeen() {
      return Optional.empty();
    }

    /** Whether the loop has come as far as it had before. */
    default boolean hasRetraced() {
      return true;
    }

    /** A step that the journal has, and that the loop has not asked for again. */
    default Optional<String> missed() {
      return Optional.empty();
    }

    /** Whether the loop followed this rule before. */
    default boolean retraceRule(String path) {
      return false;
    }

    /** What the loop's lookup found in an earlier attempt. */
    default Optional<String> found() {
      return Optional.empty();
    }

    /** Writes what the loop's lookup has found. */
    default void keepFound(String answer) {}

    /** What the guardrails said to this question in an earlier attempt. Any thread may ask. */
    default Optional<JsonNode> verdicts(String key) {
      return Optional.empty();
    }

    /** Writes what the guardrails have said. Any thread may. */
    default void keepVerdicts(String key, JsonNode verdicts) {}

    /** How this step's request was cut, if that differs from the step before. */
    default Optional<JsonNode> cuts(String path) {
      return Optional.empty();
    }

    /** Writes how this step's request is cut, on the step's own thread. */
    default void keepCuts(String path, JsonNode cuts) {}

    /** Writes that a step, or a rule, begins. */
    default void started(String path) {}

    /** Writes that the loop has seen a step end, in this attempt or from the journal. */
    default void seen(String path, boolean live) {}
  }

  /** A step's call as its loop made it, and as a person approved it. */
  public record Change(String path, ToolCall asked, ToolCall edited) {}

  /** What became of each tool call before, and which must wait for a person. */
  public interface Calls {
    /** Whether an earlier attempt at the run began this step's call. */
    default boolean hasBegun(String path) {
      return false;
    }

    /** Whether it did so with these arguments. */
    default boolean beganAs(String path, ToolCall call) {
      return false;
    }

    /** Whether the call still waits for a decision. It refuses one that is not as it was. */
    default boolean isHeld(String path, ToolCall call, @Nullable ToolSpec spec) {
      return false;
    }

    /** The result that a person gave in the tool's place. */
    default Optional<ToolResult> given(String path) {
      return Optional.empty();
    }

    /** The exact call that a person approved for this step. */
    default Optional<ToolCall> approved(String path) {
      return Optional.empty();
    }

    /**
     * Whether the call needs a decision, or is an agent that waits for one, in a run that can
     * pause.
     */
    default boolean waits(ToolResult result) {
      return false;
    }

    /** The call that a person put in place of this one, which the loop makes at this step. */
    default Optional<ToolCall> edited(String path, ToolCall asked) {
      return Optional.empty();
    }

    /** The edits from before this attempt, in the whole run. */
    default List<Change> changes() {
      return List.of();
    }

    /** Writes an edit for which the run did not pause. */
    default void edit(String path, Edit edit) {}

    /** What the user has told this step's call. */
    default List<Question.Answered> answers(String path) {
      return List.of();
    }

    /** Writes that the call waits. */
    default void hold(String path, Held held, List<Influence> influences) {}
  }

  /** The run's turn in a stored conversation. */
  public interface Turn {
    /** The history that an earlier attempt began with. */
    default Optional<List<Message>> history() {
      return Optional.empty();
    }

    /** Writes the history that the run begins with. */
    default void begins(List<Message> history) {}

    /** The events of earlier attempts at the whole run. */
    default List<Event> earlierEvents() {
      return List.of();
    }

    /**
     * Writes the run's turn or, if it was handed over to, what it adds to that of the run above.
     */
    default void remember(List<Message> messages) {}

    /** What the run at this path added to the turn, in an earlier attempt. */
    default Optional<List<Message>> remembered(String path) {
      return Optional.empty();
    }

    /**
     * Writes that the turn is about to be added to these messages. False if it is among them
     * already.
     */
    default boolean beginStoring(List<Message> turn, List<Message> conversation) {
      return true;
    }
  }
}
