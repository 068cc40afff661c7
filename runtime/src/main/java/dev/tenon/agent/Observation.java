package dev.tenon.agent;

import dev.tenon.internal.References;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A tool call that has ended, with what the model is to be told of it. */
public final class Observation {
  private final ToolCall call;
  private final ToolResult result;
  private final int maxChars;
  private final boolean isRepeat;
  private final boolean isAnswer;
  private @Nullable ToolCall edited;
  private boolean byGuardrail;
  private List<ToolCall> editsWithin = List.of();

  /** An observation whose {@link #text} has at most this many characters of the result. */
  public Observation(
      ToolCall call, ToolResult result, int maxChars, boolean isRepeat, boolean isAnswer) {
    this.call = call;
    this.result = result;
    this.maxChars = maxChars;
    this.isRepeat = isRepeat;
    this.isAnswer = isAnswer;
  }

  /** This observation of a call that a person approved only in this form. */
  public Observation withEdit(ToolCall approved) {
    ToolCall shown = call.name().equals(approved.name()) ? approved : ToolSearch.wrap(approved);
    Observation other = new Observation(shown, result, maxChars, isRepeat, isAnswer);
    other.edited = approved;
    return other;
  }

  /** This observation of a call that a guardrail passed only in this form. */
  public Observation withRewrite(ToolCall rewritten) {
    Observation other = withEdit(rewritten);
    other.byGuardrail = true;
    return other;
  }

  /**
   * This observation of an agent, in whose run a person approved these calls in place of others.
   */
  public Observation withEditsWithin(List<ToolCall> approved) {
    Observation other = new Observation(call, result, maxChars, isRepeat, isAnswer);
    other.edited = edited;
    other.byGuardrail = byGuardrail;
    other.editsWithin = List.copyOf(approved);
    return other;
  }

  /** Whether this call was changed, or one that the agent which it ran made. */
  public boolean hasEdits() {
    return edited != null || !editsWithin.isEmpty();
  }

  /** The call that ran in place of the loop's, if a person or a guardrail changed it. */
  public Optional<ToolCall> edited() {
    return Optional.ofNullable(edited);
  }

  /** The call as it was asked for, with its id, but with any {@link #edited} arguments. */
  public ToolCall call() {
    return call;
  }

  /** The whole result. */
  public ToolResult result() {
    return result;
  }

  /** Whether the result is the run's answer, as a {@code returnDirect} tool's is. */
  public boolean isAnswer() {
    return isAnswer;
  }

  /** Whether an earlier turn made this call with this result, and the tool is not meant to poll. */
  public boolean isRepeat() {
    return isRepeat;
  }

  /**
   * The result for a prompt: never blank, cut to the agent's limit, and marked if it is a repeat or
   * was edited.
   */
  public String text() {
    String whole = result.text();
    String text = whole.isBlank() ? "(empty)" : Texts.head(whole, maxChars);
    if (!whole.isBlank() && text.length() < whole.length()) {
      text += "\n(cut: " + (whole.length() - text.length()) + " more characters)";
    }
    if (edited != null) {
      text +=
          "\n("
              + (byGuardrail ? "A guardrail" : "A person")
              + " changed this call's arguments to "
              + Texts.shorten(edited.arguments(), maxChars)
              + (byGuardrail ? "" : " before approving it")
              + ". The result is for those. The earlier values were not used, so do not report them as done.)";
    }
    if (!editsWithin.isEmpty()) {
      String calls =
          editsWithin.stream()
              .map(it -> it.name() + " " + it.arguments())
              .collect(Collectors.joining(", "));
      text +=
          "\n(A person changed calls that this agent made, to: "
              + Texts.shorten(calls, maxChars)
              + ")";
    }
    text =
        References.addedTo(
            text, result.media()); // A file whose reference is cut off is still shown.
    return isRepeat
        ? text
            + "\n(You made this call before, with the same result. Do something else, or answer.)"
        : text;
  }

  @Override
  public String toString() {
    return call.name() + " " + call.arguments() + " -> " + result;
  }
}
