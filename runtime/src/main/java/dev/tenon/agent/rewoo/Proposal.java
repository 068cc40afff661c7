package dev.tenon.agent.rewoo;

import java.util.List;

/** A plan as far as it has been read or checked: its steps, and what is wrong with it. */
record Proposal(List<PlanStep> steps, List<String> faults) {
  private static final int MOST_FAULTS_SHOWN = 20;

  String describeFaults() {
    int shown = Math.min(faults.size(), MOST_FAULTS_SHOWN);
    return "The plan cannot run:\n- "
        + String.join("\n- ", faults.subList(0, shown))
        + (faults.size() > shown ? "\n- and " + (faults.size() - shown) + " more" : "");
  }
}
