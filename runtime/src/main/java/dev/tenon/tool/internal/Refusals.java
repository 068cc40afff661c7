package dev.tenon.tool.internal;

import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import java.util.Set;

/** The failures that come before a tool runs, and so leave no effect. */
public final class Refusals {
  private static final Set<Failure> NOTHING_RAN =
      Set.of(Failure.UNKNOWN_TOOL, Failure.BAD_ARGUMENTS, Failure.REFUSED, Failure.DENIED);

  private Refusals() {}

  /** False if the call was refused before the tool ran. */
  public static boolean ran(ToolResult result) {
    return result.failure().filter(NOTHING_RAN::contains).isEmpty();
  }
}
