package dev.tenon.agent.spi;

import dev.tenon.agent.Hold;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The cause in a result which only says that a person must decide on the call. */
public final class Held extends RuntimeException {
  private static final long serialVersionUID = 1;
  private final Hold.Reason reason;
  private final transient ToolCall call;
  private final transient @Nullable Question question;
  private final String problem;

  private Held(Hold.Reason reason, ToolCall call, @Nullable Question question, String problem) {
    super(null, null, false, false);
    this.reason = reason;
    this.call = call;
    this.question = question;
    this.problem = problem;
  }

  public static ToolResult result(Hold.Reason reason, ToolCall call, String text) {
    Failure failure = reason == Hold.Reason.APPROVAL ? Failure.REFUSED : Failure.FAILED;
    return ToolResult.error(failure, text, new Held(reason, call, null, ""));
  }

  /**
   * What a call's result comes to in a run that can pause.
   *
   * @param repeatable whether the tool may safely run twice
   * @param edited whether a person wrote the arguments, and so is the one to mend them
   */
  public static ToolResult ifItWaits(
      ToolResult result, ToolCall call, boolean repeatable, boolean edited) {
    Question question = result.awaitedAnswer().orElse(null);
    if (question == null) {
      return edited && result.failure().orElse(null) == Failure.BAD_ARGUMENTS
          ? ToolResult.error(
              Failure.REFUSED,
              result.text(),
              new Held(Hold.Reason.APPROVAL, call, null, "The edit was refused: " + result.text()))
          : result;
    }
    if (!repeatable && question.restart() == Question.Restart.UNSAFE) {
      String why =
          "%s stopped at a question for the user. The run cannot pause for it, since the tool would run again and could repeat an effect. Its author must ask with beforeAnyEffect(), or mark it idempotent.";
      return ToolResult.error(
          Failure.FAILED, why.formatted(call.name()), result.cause().orElse(null));
    }
    return ToolResult.error(
        result.ran() ? Failure.FAILED : Failure.REFUSED,
        call.name() + " waits for an answer to: " + question.text(),
        new Held(Hold.Reason.QUESTION, call, question, ""));
  }

  public static Optional<Held> in(ToolResult result) {
    return result.cause().orElse(null) instanceof Held held
        ? Optional.of(held)
        : result.awaitedApproval().map(call -> new Held(Hold.Reason.APPROVAL, call, null, ""));
  }

  public Hold.Reason reason() {
    return reason;
  }

  public ToolCall call() {
    return call;
  }

  public Optional<Question> question() {
    return Optional.ofNullable(question);
  }

  /** Why an edited call is held again. Empty for any other. */
  public String problem() {
    return problem;
  }
}
