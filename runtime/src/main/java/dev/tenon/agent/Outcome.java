package dev.tenon.agent;

import dev.tenon.internal.Sources;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a run ended, with its steps and usage so far. A failure is never an answer. */
public final class Outcome {
  /** The ways a run can end. More may be added. */
  public enum Status {
    /** There is an answer. */
    ANSWERED,
    /** The input was blank. No model was asked. */
    BLANK_INPUT,
    /** The model said that it cannot do what was asked, or a router has no branch for it. */
    DECLINED,
    /** A {@link Guardrail} stopped the run, here or in a nested agent. */
    BLOCKED,
    /** The run needed more model calls than allowed. */
    STEP_LIMIT,
    /** The run needed more tool calls than allowed. */
    TOOL_CALL_LIMIT,
    /** The run used up its tokens. */
    TOKEN_LIMIT,
    /** The run has spent its {@link AgentBuilder#maxCost}, or cannot tell what it has spent. */
    COST_LIMIT,
    /** The run used up its time. */
    TIME_LIMIT,
    /** The model kept making the same calls and getting the same results. */
    REPEATED_CALL,
    /** The caller gave up. */
    CANCELLED,
    /** The model or embedder gave no reply. The cause is usually a {@link ModelException}. */
    MODEL_FAILED,
    /** The model's replies could not be used, even after it was told why. */
    UNUSABLE_REPLY,
    /** A tool failed, and the loop does not go on after that. */
    TOOL_FAILED,
    /** A call may or may not have had its effect. See {@link Outcome#unknownEffects}. */
    EFFECT_UNKNOWN,
    /** A call waits for a person. See {@link SavedRun#waiting} and {@link Agent#resume}. */
    WAITING,
    /** The journal cannot be read or written, is in use, or does not match the agent. */
    JOURNAL_FAILED,
    /** A loop, a hook or a store threw an exception. */
    CRASHED;

    /** Whether resuming a run that ended like this could change nothing. */
    public boolean isFinal() {
      return switch (this) {
        case ANSWERED, BLANK_INPUT, DECLINED, BLOCKED, REPEATED_CALL, UNUSABLE_REPLY, TOOL_FAILED ->
            true;
        default -> false;
      };
    }
  }

  private final Status status;
  private final String text;
  private final @Nullable Throwable cause;
  private final Usage usage;
  private final List<Event> events;
  private final List<ToolCall> unknownEffects;
  private List<Event> ofEarlierAttempts = List.of();
  private List<String> untrustedSources = List.of();
  private List<Media> media = List.of();
  private String answeredBy = "";
  private String holder = "";

  /** An outcome with all its parts. Runs make these, and so may a test. */
  public Outcome(
      Status status,
      String answerOrReason,
      @Nullable Throwable cause,
      Usage usage,
      List<Event> events,
      List<ToolCall> unknownEffects) {
    this.status = status;
    this.text = answerOrReason;
    this.cause = cause;
    this.usage = usage;
    this.events = events;
    this.unknownEffects = unknownEffects;
  }

  /** How the run ended. */
  public Status status() {
    return status;
  }

  /** Whether there is an answer. */
  public boolean isAnswered() {
    return status == Status.ANSWERED;
  }

  /**
   * The answer.
   *
   * @throws RunFailedException if there is none
   */
  public String text() {
    if (!isAnswered()) {
      throw new RunFailedException(this);
    }
    return text;
  }

  /** The files that the answer refers to, such as a {@code returnDirect} tool's. */
  public List<Media> media() {
    return media;
  }

  /** This outcome with these files. */
  public Outcome withMedia(List<Media> files) {
    Outcome whole = after(ofEarlierAttempts);
    whole.media = List.copyOf(files);
    return whole;
  }

  /** Why there is no answer, in a sentence or two. Empty for a run that answered. */
  public String reason() {
    return isAnswered() ? "" : text;
  }

  /**
   * The {@link #reason}, for someone who may send the task again. A provider's advice to try later
   * is left out once that would repeat the run's {@link #effects}.
   */
  public String reasonForClient() {
    if (status != Status.MODEL_FAILED || effects().isEmpty()) {
      return reason();
    }
    return events(Event.ModelEnded.class).stream()
        .flatMap(ended -> ended.failure().stream())
        .reduce((earlier, later) -> later)
        .map(failure -> "The model failed (" + failure.kind() + ").")
        .orElse(
            cause instanceof ModelException failure
                ? "The model or embedder failed (" + failure.kind() + ")."
                : "The model failed.");
  }

  /** The exception behind a failure. */
  public Optional<Throwable> cause() {
    return Optional.ofNullable(cause);
  }

  /** The tokens of all model calls, those of nested agents included. */
  public Usage usage() {
    return usage;
  }

  /** What all model calls cost. Empty if none was made, or if the cost of any is not known. */
  public Optional<BigDecimal> cost() {
    return usage.cost();
  }

  /** All that happened before the run ended, in order, in nested agents too. */
  public List<Event> events() {
    return events;
  }

  /** The events of one kind, such as {@link Event.ToolEnded}. */
  public <E extends Event> List<E> events(Class<E> kind) {
    return events.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /**
   * The calls of tools that are not {@code readOnly} and that ran or may have, in order, in nested
   * agents and before a resume too. Starting the task anew could repeat them.
   */
  public List<ToolCall> effects() {
    Map<String, ToolCall> byPath = new LinkedHashMap<>();
    for (Event event : Stream.concat(ofEarlierAttempts.stream(), events.stream()).toList()) {
      if (event instanceof Event.ToolStarted started && started.hasEffect()) {
        byPath.put(event.path(), started.call());
      } else if (event instanceof Event.ToolEnded ended && !ended.result().ran()) {
        byPath.remove(event.path());
      }
    }
    return List.copyOf(byPath.values());
  }

  /**
   * The calls with effects that were interrupted, timed out or lost their connection. Someone
   * should check on each.
   */
  public List<ToolCall> unknownEffects() {
    return unknownEffects;
  }

  /** The untrusted tools whose text the answer, or the reason, may hold. Empty if it is trusted. */
  public List<String> untrustedSources() {
    return untrustedSources;
  }

  /**
   * The name of the agent that answered, or failed to: the one that was asked, a router's branch,
   * or one that was handed the conversation. Empty text for a nested run that handed it on.
   */
  public String answeredBy() {
    return answeredBy;
  }

  /**
   * Who has the conversation after a hand-off, such as {@code billing}, or {@code billing/refunds}
   * under a router. If you keep the history yourself, give it to the answer's {@code withHolder}.
   */
  public Optional<String> holder() {
    return holder.isEmpty() ? Optional.empty() : Optional.of(holder);
  }

  /** This outcome with its {@link #answeredBy} and its {@link #holder}, which may be empty text. */
  public Outcome withSpeaker(String answeredBy, String holder) {
    Outcome other = after(ofEarlierAttempts);
    other.answeredBy = answeredBy;
    other.holder = holder;
    return other;
  }

  /** This outcome with more sources of untrusted text. */
  public Outcome withUntrustedSources(Collection<String> sources) {
    Outcome marked = after(ofEarlierAttempts);
    marked.untrustedSources = Sources.union(untrustedSources, sources);
    return marked;
  }

  /** This outcome of a resumed run, whose {@link #effects} include those in its earlier events. */
  public Outcome after(List<Event> earlier) {
    Outcome whole = withEvents(events);
    whole.ofEarlierAttempts = earlier;
    return whole;
  }

  /** This outcome with other events. */
  public Outcome withEvents(List<Event> others) {
    Outcome other = new Outcome(status, text, cause, usage, others, unknownEffects);
    other.untrustedSources = untrustedSources;
    other.media = media;
    other.answeredBy = answeredBy;
    other.holder = holder;
    return other;
  }

  @Override
  public String toString() {
    return status + ": " + text;
  }
}
