package dev.tenon.agent.internal.run;

import dev.tenon.agent.Agent;
import dev.tenon.tool.ToolSpec;

/** What a tool's spec says about how it may be called. */
public final class Effects {
  private Effects() {}

  static boolean isAgent(ToolSpec spec) {
    return spec.tag(Agent.class).isPresent();
  }

  /** False for an agent, whose own calls have the effects. */
  static boolean hasOwn(ToolSpec spec) {
    return !spec.readOnly() && !isAgent(spec);
  }

  public static boolean isRepeatable(ToolSpec spec) {
    return (spec.readOnly() || spec.idempotent()) && !isAgent(spec);
  }

  static boolean mustBeAlone(ToolSpec spec) {
    return spec.sequential() || spec.requiresApproval();
  }

  /** An agent only waits for its own calls. If it held a turn, they might never get one. */
  public static boolean takesTurn(ToolSpec spec) {
    return !isAgent(spec) || mustBeAlone(spec);
  }
}
