package dev.tenon.agent;

import dev.tenon.tool.RetryableException;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.Toolset;
import java.time.Duration;

/**
 * What came of a call and its retries.
 *
 * @param timedOut whether any attempt timed out, or lost its reply
 */
record Attempts(ToolResult result, boolean timedOut) {
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 5000;

  static Attempts of(ToolResult result) {
    return new Attempts(result, failedBy(result, Failure.TIMED_OUT));
  }

  /** Makes the call, and makes it again while it fails and the rule on effects allows. */
  static Attempts make(
      Toolset tools, ToolCall call, ToolContext context, int allowed, Scope scope) {
    boolean repeatable = tools.spec(call.name()).filter(ToolCaller::isRepeatable).isPresent();
    Attempts soFar = of(tools.call(call.name(), call.arguments(), context));
    for (int made = 1; made < allowed && soFar.mayRetry(repeatable) && pause(made, scope); made++) {
      Attempts next = of(tools.call(call.name(), call.arguments(), context));
      if (failedBy(next.result, Failure.REFUSED)) {
        break; // That says that nothing ran, and the attempt before it did.
      }
      soFar = new Attempts(next.result, soFar.timedOut || next.timedOut);
    }
    return soFar;
  }

  private boolean mayRetry(boolean repeatable) {
    boolean failed = failedBy(result, Failure.FAILED) || failedBy(result, Failure.TIMED_OUT);
    return failed && (repeatable || result.cause().orElse(null) instanceof RetryableException);
  }

  /** Pauses a little longer after each attempt. False if the run has stopped meanwhile. */
  private static boolean pause(int attemptsMade, Scope scope) {
    long millis =
        Math.min(FIRST_PAUSE_MILLIS << Math.min(attemptsMade - 1, 10), LONGEST_PAUSE_MILLIS);
    return scope.host().pause(Duration.ofMillis(millis), scope.cancellation());
  }

  private static boolean failedBy(ToolResult result, Failure failure) {
    return result.failure().orElse(null) == failure;
  }
}
