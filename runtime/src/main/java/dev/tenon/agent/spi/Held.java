package dev.tenon.agent.spi;

import dev.tenon.agent.Hold;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import java.util.Optional;

/** The cause in a result which only says that a person must decide on the call. */
public final class Held extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Hold.Reason reason;
  private final transient ToolCall call;

  private Held(Hold.Reason reason, ToolCall call) {
    super(null, null, false, false);
    this.reason = reason;
    this.call = call;
  }

  public static ToolResult result(Hold.Reason reason, ToolCall call, String text) {
    ToolResult.Failure failure =
        reason == Hold.Reason.APPROVAL ? ToolResult.Failure.REFUSED : ToolResult.Failure.FAILED;
    return ToolResult.error(failure, text, new Held(reason, call));
  }

  public static Optional<Held> in(ToolResult result) {
    return result.cause().orElse(null) instanceof Held held
        ? Optional.of(held)
        : result.awaitedApproval().map(call -> new Held(Hold.Reason.APPROVAL, call));
  }

  public Hold.Reason reason() {
    return reason;
  }

  public ToolCall call() {
    return call;
  }
}
