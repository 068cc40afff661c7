package dev.tenon.agent.internal.run;

import dev.tenon.agent.Agent;
import dev.tenon.tool.Overlap;
import dev.tenon.tool.ToolSpec;

/** What a tool's spec says about its effects. {@link Overlap} says which calls may overlap. */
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

  /** An agent only waits for its own calls. If it held a turn, they might never get one. */
  public static boolean takesTurn(ToolSpec spec) {
    return !isAgent(spec) || Overlap.of(spec) == Overlap.ALONE;
  }
}
