package dev.tenon.agent.rewoo.read;

import java.util.List;
import java.util.Optional;

/**
 * A plan as far as it has been read or checked, and what is wrong with it.
 *
 * @param answer what takes the solver's place
 */
public record Proposal(List<PlanStep> steps, Optional<Input> answer, List<String> faults) {
  private static final int MOST_FAULTS_SHOWN = 20;

  /** The faults, for the planner. */
  public String describeFaults() {
    int shown = Math.min(faults.size(), MOST_FAULTS_SHOWN);
    return "The plan cannot run:\n- "
        + String.join("\n- ", faults.subList(0, shown))
        + (faults.size() > shown ? "\n- and " + (faults.size() - shown) + " more" : "");
  }
}
