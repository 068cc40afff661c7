package dev.tenon.agent;

import static java.util.Objects.requireNonNull;

import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that happened in a run. Whatever starts also ends. Expect more kinds. */
public abstract class Event {
  private final String path;
  private Instant time = Instant.EPOCH;
  private String loggedAs = "";

  private Event(String path) {
    this.path = path;
  }

  /** The run or step, such as {@code desk/billing-1/plan-2/E3}. It is unique in the whole run. */
  public final String path() {
    return path;
  }

  /** When it happened. */
  public final Instant time() {
    return time;
  }

  /** Dates the event by its run's clock or its journal, before anyone else sees it. */
  final void setTime(Instant time) {
    this.time = time;
  }

  /** The path, after the name that the whole run has in a log, if it has one. */
  final String loggedPath() {
    return loggedAs.isEmpty() ? path : loggedAs + ": " + path;
  }

  final void setLoggedAs(String name) {
    loggedAs = name;
  }

  @Override
  public String toString() {
    return getClass().getSimpleName() + " " + path;
  }

  /** The end of a run or step. */
  public abstract static class Ended extends Event {
    private final Instant began;

    private Ended(Event start) {
      super(start.path);
      this.began = start.time;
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

    RunStarted(String path, String agent, String input) {
      super(path);
      this.agent = agent;
      this.input = input;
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

    RunEnded(RunStarted start, Outcome outcome) {
      super(start);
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

    ModelStarted(String path, String model, ChatRequest request) {
      super(path);
      this.model = model;
      this.request = request;
    }

    /** The model's name. */
    public String model() {
      return model;
    }

    /** What the loop asked, before any interceptor, and before any turns were left out. */
    public ChatRequest request() {
      return request;
    }
  }

  /** A model replied or failed. */
  public static final class ModelEnded extends Ended {
    private final @Nullable ChatReply reply;
    private final @Nullable ModelException failure;

    ModelEnded(ModelStarted start, @Nullable ChatReply reply, @Nullable ModelException failure) {
      super(start);
      this.reply = reply;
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

    ToolStarted(String path, ToolCall call, @Nullable ToolSpec spec) {
      this(path, call, spec, spec != null && !spec.readOnly() && !AgentTool.isAgent(spec));
    }

    ToolStarted(String path, ToolCall call, @Nullable ToolSpec spec, boolean hasEffect) {
      super(path);
      this.call = call;
      this.spec = spec;
      this.hasEffect = hasEffect;
    }

    /** False for an agent, whose own calls are events too. */
    boolean hasEffect() {
      return hasEffect;
    }

    @Nullable ToolSpec spec() {
      return spec;
    }

    /** The call. */
    public ToolCall call() {
      return call;
    }
  }

  /** A tool call ended, after all its attempts. */
  public static final class ToolEnded extends Ended {
    private final ToolCall call;
    private final ToolResult result;
    private final boolean settled;

    ToolEnded(ToolStarted start, ToolResult result, boolean settled) {
      super(start);
      this.call = start.call;
      this.result = result;
      this.settled = settled;
    }

    /** False for a call that was held, or cut short, so that resuming the run takes it up again. */
    boolean isSettled() {
      return settled;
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
      /** A plan that passed its check, as JSON: its step's {@code path}, and its {@code steps}. */
      PLAN,
      /** The name of the branch that was chosen. */
      ROUTE,
      /** What was put right: a reply that could not be used, a request or a repeated call. */
      CORRECTION,
      /** A step of a plan that will not run, and why. */
      SKIPPED
    }

    private final Kind kind;
    private final String text;

    Note(String path, Kind kind, String text) {
      super(path);
      this.kind = kind;
      this.text = text;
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
