package dev.tenon.agent.rewoo.check;

import dev.tenon.agent.rewoo.read.PlanStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the steps of a plan as the steps that they wait for end, the earliest written first.
 */
public final class Graph {
  private final List<PlanStep> steps;
  private final Map<String, List<Integer>> dependants = new HashMap<>();
  private final int[] unmet;
  private final Queue<Integer> ready = new PriorityQueue<>();

  /** Ids that are not among the steps are not waited for. */
  public Graph(List<PlanStep> steps, Function<PlanStep, Set<String>> waitsFor) {
    this.steps = steps;
    this.unmet = new int[steps.size()];
    steps.forEach(step -> dependants.put(step.id(), new ArrayList<>()));
    for (int i = 0; i < steps.size(); i++) {
      for (String id : waitsFor.apply(steps.get(i))) {
        List<Integer> waiting = dependants.get(id);
        if (waiting != null) {
          waiting.add(i);
          unmet[i]++;
        }
      }
      if (unmet[i] == 0) {
        ready.add(i);
      }
    }
  }

  /** A step that waits for nothing more, if there is one. */
  public @Nullable PlanStep nextReady() {
    Integer next = ready.poll();
    return next == null ? null : steps.get(next);
  }

  /** Lets go of the steps that waited only for this one. */
  public void markEnded(PlanStep step) {
    for (int dependant : dependants.getOrDefault(step.id(), List.of())) {
      if (--unmet[dependant] == 0) {
        ready.add(dependant);
      }
    }
  }
}
