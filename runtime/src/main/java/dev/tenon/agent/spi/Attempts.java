package dev.tenon.agent.spi;

import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;

/**
 * What came of a call and its retries.
 *
 * @param timedOut whether any attempt timed out, or lost its reply
 */
public record Attempts(ToolResult result, boolean timedOut) {
  /** What came of a single attempt. */
  public static Attempts of(ToolResult result) {
    return new Attempts(result, result.failure().orElse(null) == Failure.TIMED_OUT);
  }
}
