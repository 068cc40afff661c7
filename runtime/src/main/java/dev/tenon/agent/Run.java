package dev.tenon.agent;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One agent's work on one task, as its {@link Loop} sees it. All that a loop does to the world goes
 * through here, so limits, cancellation and events hold for every loop. Use it only on the loop's
 * thread, and let its exceptions pass: they end the run with the right {@link Outcome}. Only Tenon
 * implements this.
 */
public interface Run {
  /**
   * What the agent was asked, then the reference of each of the task's files. A file goes wherever
   * its reference does: into a request, a tool's arguments or another agent's input.
   */
  String input();

  /** The files that the input refers to. */
  List<Media> media();

  /**
   * The earlier turns of the conversation, native tool calls and their results included. A request
   * that holds these messages loses the oldest of them if it is too long for the model.
   */
  List<Message> history();

  /** The text that was added to the agent's prompts. It may be empty. */
  String instructions();

  /**
   * For the prompt that leads to the answer: the form that it must have. Empty if any text will do.
   */
  String answerForm();

  /** Whether this answer has the form that the task asks for, if it asks for one. */
  boolean accepts(String answer);

  /**
   * Has the guardrails check an answer that the loop is about to return. If they send it back, this
   * is what to tell the model, which can then go on calling tools. A loop need not ask: what it
   * returns is checked anyway, and rewritten only then.
   */
  Optional<String> objection(String answer);

  /** How often in all the model may try to write a usable reply. */
  int replyAttempts();

  /** The tools to show the model. They are the same for the whole run. */
  List<ToolSpec> tools();

  /** Whether the task's filter lets this run use the agent. */
  boolean allows(Agent agent);

  /**
   * Asks the loop's {@link Loop#lookup}, and waits. A loop does so at most once, before its first
   * step. A resumed run gets what it got before, so this is empty for one that began without.
   */
  Optional<String> lookUp(Supplier<String> question);

  /** Asks the model, and waits for its reply. */
  ChatReply ask(ChatRequest request);

  /**
   * As {@link #ask}, for a reply that may hold the answer, which the filter picks out to stream.
   */
  ChatReply askForAnswer(String name, ChatRequest request, AnswerFilter filter);

  /** Starts to ask the model, as a step named like {@code plan-2}. */
  Step<ChatReply> startAsk(String name, ChatRequest request);

  /**
   * Starts to ask the model for a piece of another step's work. The reply decides no call, so the
   * guard against repeated calls does not count it as a turn.
   */
  Step<ChatReply> startAsk(Step<?> under, String name, ChatRequest request);

  /**
   * As {@link #startAsk}, for a request that quotes the history in place of holding its messages.
   * When that is too long for the model, the function is given fewer turns, on another thread.
   */
  Step<ChatReply> startAskWithHistory(String name, Function<List<Message>, ChatRequest> request);

  /** As {@link #startAsk}, for a loop that reads the reply while it is being written. */
  Draft startDraft(String name, ChatRequest request);

  /** The call that this one stands for: the inner call of {@code call_tool}, else itself. */
  ToolCall resolve(ToolCall call);

  /** The tool of this name, whether it is shown or not. */
  Optional<ToolSpec> tool(String name);

  /**
   * The error that the call would get for its name or arguments. Nothing runs, and a constraint
   * that needs the clock is left for the call itself.
   */
  Optional<ToolResult> check(ToolCall call);

  /** Ends the run now unless its limit leaves room for this many more tool calls. */
  void expectCalls(int count);

  /** Ends the run now unless its limit leaves room for this many more model calls. */
  void expectAsks(int count);

  /**
   * Makes the calls of one turn, and waits for them all. Since they state no dependencies, only
   * {@code readOnly} neighbours overlap.
   */
  default List<Observation> callAll(List<ToolCall> calls) {
    return callAll(calls, seen -> {});
  }

  /**
   * As {@link #callAll(List)}, with a check of each result. If that throws, as with {@link #fail},
   * no later call of the turn has its effect.
   */
  List<Observation> callAll(List<ToolCall> calls, Consumer<Observation> check);

  /** Starts a call that may overlap with others, as far as its tool allows. */
  Step<Observation> startCall(ToolCall call);

  /**
   * As {@link #startCall(ToolCall)}, under another step and with a name of its own. Calls that are
   * named by numbers are the items of one list, so none is taken for a repeat of another.
   */
  Step<Observation> startCall(Step<?> under, String name, ToolCall call);

  /**
   * Once a loop has been given untrusted text, the calls with effects that it goes on to choose
   * need approval. This is for a loop that can tell which of them that text has reached. It is
   * empty where the rule is off: the agent trusts all results, or release 0.1.0 began the run.
   */
  Optional<Tracking> tracking();

  /**
   * Starts another agent on a part of the work. It gets this run's context, and shares its limits.
   */
  Step<Outcome> fork(Agent agent, Task part);

  /**
   * Leaves the answer to another agent, which also gets the history and streams in this run's
   * place. If it fails, this run fails in the same way.
   */
  String handOver(Agent agent, String input);

  /**
   * The exception to throw to pass the conversation to one of the agent's {@link
   * ToolAgentBuilder#handoffs}. A call of that agent's tool does the same, once the loop returns or
   * asks its model again.
   */
  RuntimeException handOff(String agent);

  /**
   * Whether an earlier {@link #handOver} left the conversation with this agent, or with one that it
   * handed off to. A loop that chooses among agents should then choose this one again.
   */
  boolean isHeldBy(Agent agent);

  /** The answer of a forked agent. If it has none, this run fails in the same way. */
  default String answerOf(Agent agent, Outcome outcome) {
    if (!outcome.isAnswered()) {
      String reason = outcome.reason();
      String named = reason.startsWith(agent.name() + " ") ? reason : agent.name() + ": " + reason;
      throw fail(outcome.status(), named, outcome.cause().orElse(null));
    }
    return outcome.text();
  }

  /** Waits for a step, and gives its result. */
  <T> T await(Step<T> step);

  /** Waits until one of the steps has ended, and gives the one that ended first. */
  <S extends Step<?>> S awaitAny(Collection<S> steps);

  /**
   * Whether the loop may follow, after this step, a rule that is newer than some of its journals.
   * It is false only for a run that has passed this point without the rule.
   */
  boolean adopts(Step<?> after, String rule);

  /** As {@link #adopts(Step, String)}, for a point that the rule's name alone tells from others. */
  boolean adopts(String rule);

  /** Tells listeners what the loop is doing. A blank note is dropped. */
  void note(Event.Note.Kind kind, String text);

  /** Tells listeners which branch was chosen, and how. */
  void note(Route route);

  /** Keeps native calls and their results in the conversation, between the input and the answer. */
  void remember(List<Message> messages);

  /** The exception to throw to end the run without an answer. */
  default RuntimeException fail(Status status, String reason) {
    return fail(status, reason, null);
  }

  /** The exception to throw to end the run without an answer, with the cause for the outcome. */
  RuntimeException fail(Status status, String reason, @Nullable Throwable cause);
}
