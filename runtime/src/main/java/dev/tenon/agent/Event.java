package dev.tenon.agent;

import static java.util.Objects.requireNonNull;

import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.tool.Progress;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that happened in a run. Whatever starts also ends. Expect more kinds. */
public abstract class Event {
  /**
   * Where and when an event happened.
   *
   * @param path see {@link Event#path}
   * @param time by the run's clock
   * @param loggedAs what a log calls the whole run. It may be empty.
   */
  public record Stamp(String path, Instant time, String loggedAs) {}

  private final Stamp at;

  private Event(Stamp at) {
    this.at = at;
  }

  /** The run or step, such as {@code desk/billing-1/plan-2/E3}. It is unique in the whole run. */
  public final String path() {
    return at.path;
  }

  /** When it happened. */
  public final Instant time() {
    return at.time;
  }

  /** The path, after the name that the whole run has in a log, if it has one. */
  final String loggedPath() {
    return at.loggedAs.isEmpty() ? at.path : at.loggedAs + ": " + at.path;
  }

  @Override
  public String toString() {
    return getClass().getSimpleName() + " " + at.path;
  }

  /** The end of a run or step. */
  public abstract static class Ended extends Event {
    private final Instant began;

    private Ended(Event start, Instant time) {
      super(new Stamp(start.path(), time, start.at.loggedAs));
      this.began = start.time();
    }

    /** The time since its start. */
    public final Duration duration() {
      return Duration.between(began, time());
    }
  }

  /** An agent began to work. */
  public static final class RunStarted extends Event {
    private final String agent;
    private final String input;
    private final boolean guardsAnswer;

    /** The start of a run with no guardrail on its answer. */
    public RunStarted(Stamp at, String agent, String input) {
      this(at, agent, input, false);
    }

    /** The start of a run. */
    public RunStarted(Stamp at, String agent, String input, boolean guardsAnswer) {
      super(at);
      this.agent = agent;
      this.input = input;
      this.guardsAnswer = guardsAnswer;
    }

    /**
     * Whether its answer has a guardrail. The events inside the run then hold text that has not
     * passed it, and that whoever asked must not be shown.
     */
    public boolean guardsAnswer() {
      return guardsAnswer;
    }

    /** The agent's name. */
    public String agent() {
      return agent;
    }

    /** What it was asked. */
    public String input() {
      return input;
    }
  }

  /** An agent answered or failed. */
  public static final class RunEnded extends Ended {
    private final Outcome outcome;

    /** The end of this run. */
    public RunEnded(RunStarted start, Instant time, Outcome outcome) {
      super(start, time);
      this.outcome = outcome;
    }

    /** How it ended. */
    public Outcome outcome() {
      return outcome;
    }
  }

  /** A model was asked. */
  public static final class ModelStarted extends Event {
    private final String model;
    private final ChatRequest request;

    /** The start of a model call. */
    public ModelStarted(Stamp at, String model, ChatRequest request) {
      super(at);
      this.model = model;
      this.request = request;
    }

    /** The model's name. */
    public String model() {
      return model;
    }

    /** What the loop asked, as it was cut to fit the model, and before any interceptor. */
    public ChatRequest request() {
      return request;
    }
  }

  /** A model replied or failed. */
  public static final class ModelEnded extends Ended {
    private final @Nullable ChatReply reply;
    private final @Nullable ModelException failure;

    /** The end of this call, with its reply. */
    public ModelEnded(ModelStarted start, Instant time, ChatReply reply) {
      super(start, time);
      this.reply = reply;
      this.failure = null;
    }

    /** The end of this call, with no reply. */
    public ModelEnded(ModelStarted start, Instant time, ModelException failure) {
      super(start, time);
      this.reply = null;
      this.failure = failure;
    }

    /** The reply, if there was one. */
    public Optional<ChatReply> reply() {
      return Optional.ofNullable(reply);
    }

    /** Why there was none. */
    public Optional<ModelException> failure() {
      return Optional.ofNullable(failure);
    }

    /** The tokens that the call cost. */
    public Usage usage() {
      return reply != null ? reply.usage() : requireNonNull(failure).usage();
    }
  }

  /** A tool was called. */
  public static final class ToolStarted extends Event {
    private final ToolCall call;
    private final @Nullable ToolSpec spec;
    private final boolean hasEffect;

    /** The start of a tool call. */
    public ToolStarted(Stamp at, ToolCall call, @Nullable ToolSpec spec, boolean hasEffect) {
      super(at);
      this.call = call;
      this.spec = spec;
      this.hasEffect = hasEffect;
    }

    /** Whether the call may have an effect. False for an agent, whose own calls are events too. */
    public boolean hasEffect() {
      return hasEffect;
    }

    /**
     * The tool. Empty if there is none of that name, and in an event that was read from a journal.
     */
    public Optional<ToolSpec> spec() {
      return Optional.ofNullable(spec);
    }

    /** The call. */
    public ToolCall call() {
      return call;
    }
  }

  /** A running call said how far it has come. No outcome or journal keeps such an event. */
  public static final class ToolProgress extends Event {
    private final Progress progress;

    /** A report of the call at this path. */
    public ToolProgress(Stamp at, Progress progress) {
      super(at);
      this.progress = progress;
    }

    /** What the tool reported. */
    public Progress progress() {
      return progress;
    }
  }

  /** A tool call ended, after all its attempts. */
  public static final class ToolEnded extends Ended {
    /**
     * How a call was left. Resuming its run takes it up again unless it is settled. More may be
     * added.
     */
    public enum State {
      /** Its result stands. */
      SETTLED,
      /** It waits for a person. In a journal's events it counts as {@link #UNFINISHED}. */
      HELD,
      /** It was cut short, or is an agent that waits for a person. */
      UNFINISHED
    }

    private final ToolCall call;
    private final ToolResult result;
    private final State state;

    /** The end of this call. */
    public ToolEnded(ToolStarted start, Instant time, ToolResult result, State state) {
      super(start, time);
      this.call = start.call;
      this.result = result;
      this.state = state;
    }

    /** How the call was left. */
    public State state() {
      return state;
    }

    /** The call. */
    public ToolCall call() {
      return call;
    }

    /** The whole result, however much of it the model is shown. */
    public ToolResult result() {
      return result;
    }
  }

  /** A loop said what it is doing. */
  public static final class Note extends Event {
    /** What a note is about. More may be added. */
    public enum Kind {
      /** The model's reason for its next step. */
      THOUGHT,
      /**
       * A plan that passed its check, as JSON: its step's {@code path}, its {@code steps}, and any
       * {@code answer}.
       */
      PLAN,
      /** The name of the branch that was chosen, or empty text. See {@link Note#route}. */
      ROUTE,
      /** The name of the agent that the run at this path has handed the conversation to. */
      HANDOFF,
      /** What was put right: a reply that could not be used, a request or a repeated call. */
      CORRECTION,
      /** What was cut from a request so that it fits the model's context. */
      CUT,
      /** The model read back what was cut: each text's id, and where the page begins. */
      READ_BACK,
      /** Text that was streamed and is not the answer, as when a call follows it. */
      REMARK,
      /** What a guardrail rewrote, such as {@code the input}. It holds neither version. */
      REWRITTEN,
      /** What a guardrail sent back, and after a colon its reason. */
      SENT_BACK,
      /** What a guardrail blocked, and after a colon its reason. */
      BLOCKED,
      /** A plan's step ({@code #E2: ...}) or items ({@code #E2[0,3]: ...}) left out, and why. */
      SKIPPED
    }

    private final Kind kind;
    private final String text;
    private final @Nullable Route route;

    /** A note on a run or step. */
    public Note(Stamp at, Kind kind, String text) {
      super(at);
      this.kind = kind;
      this.text = text;
      this.route = null;
    }

    /** A note of the kind {@link Kind#ROUTE}. */
    public Note(Stamp at, Route route) {
      super(at);
      this.kind = Kind.ROUTE;
      this.text = route.branch();
      this.route = route;
    }

    /** What a router decided, with the scores. Empty for any other note. */
    public Optional<Route> route() {
      return Optional.ofNullable(route);
    }

    /** What the note is about. */
    public Kind kind() {
      return kind;
    }

    /** The note. */
    public String text() {
      return text;
    }
  }
}
