package dev.tenon.agent;

import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.model.Message;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Media;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import java.util.List;
import java.util.Optional;

/**
 * A run as its journal had it when this was read, and the way to decide on the calls that it waits
 * for. A decision is only written down: {@link Agent#resume} acts on it. Any method may throw a
 * {@link JournalException}.
 */
public interface SavedRun {
  /** Reads a journal, also one that is being written. */
  static SavedRun read(Journal journal) {
    return Engine.get().read(journal);
  }

  /** The agent's name. */
  String agent();

  /** What it was asked. */
  String input();

  /** The files that came with the input. */
  List<Media> media();

  /**
   * The messages of its conversation as the run has left them: those that it began with, and then
   * its own turn. A turn with no answer has a note in that place, which lists any calls that may
   * have had effects. With no such calls, it is left out if a guardrail or the model refused it.
   * Empty if the run has no conversation, or ended before it had read it.
   */
  Optional<List<Message>> conversation();

  /** A value that the task was labelled with. */
  Optional<String> label(String name);

  /** All that has happened. Of a step that was tried again, only the last attempt is here. */
  List<Event> events();

  /** How it last ended. Empty while it is running, and after a crash. */
  Optional<Outcome> outcome();

  /** Every call that has waited for a person, with who decided and when. */
  List<Hold> holds();

  /** The calls that wait for a decision now. */
  List<Hold> waiting();

  /** Lets a call that has not run yet run, once. */
  void approve(String holdId, String by);

  /**
   * Lets such a call run with this JSON object in place of all its arguments. It then passes the
   * interceptors anew, and the model is told.
   *
   * @throws IllegalArgumentException if the arguments do not fit the tool's schema or, after {@link
   *     #checkedBy}, its own reader. The call then goes on waiting.
   */
  void approve(String holdId, String by, String arguments);

  /** This run, with changed arguments checked by this agent's tools in the requester's context. */
  SavedRun checkedBy(Agent agent, ToolContext context);

  /**
   * Replies to a call's question. That approves nothing.
   *
   * @throws IllegalArgumentException if it fails {@link Question#check}. The call goes on waiting.
   */
  void answer(String holdId, String by, Answer answer);

  /** Lets a call whose effect is unknown run once more. */
  void runAgain(String holdId, String by);

  /** Keeps the call from running, and tells the model the reason. A question is declined. */
  void deny(String holdId, String by, String reason);

  /**
   * Says that a call whose effect was unknown did have it, and what the tool would have returned.
   * Text is taken for any tool, though a plan cannot then refer to parts of it.
   *
   * @throws IllegalArgumentException if the result is JSON that does not fit the output schema
   */
  void confirm(String holdId, String by, ToolResult result);
}
