package dev.tenon.agent.spi;

import dev.tenon.model.Usage;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;

/**
 * What came of a call and its retries.
 *
 * @param timedOut whether any attempt timed out, or lost its reply
 * @param usage that of the agents which the tool ran on a worker, out of the run's sight
 */
public record Attempts(ToolResult result, boolean timedOut, Usage usage) {
  /** Of a call whose agents, if it ran any, the run has counted itself. */
  public Attempts(ToolResult result, boolean timedOut) {
    this(result, timedOut, Usage.NONE);
  }

  /** These attempts with another usage. */
  public Attempts using(Usage other) {
    return new Attempts(result, timedOut, other);
  }

  /** What came of a single attempt. */
  public static Attempts of(ToolResult result) {
    return new Attempts(result, result.failure().orElse(null) == Failure.TIMED_OUT);
  }
}
