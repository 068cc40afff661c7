package dev.tenon.agent.rewoo.check;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Run;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.agent.rewoo.read.Proposal;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Checks a plan as a compiler checks a program, before anything runs, and finds all faults at once.
 */
public final class PlanChecker {
  private final Run run;
  private final Map<String, PlanStep> finished;
  private final int nextNumber;
  private final Map<String, PlanStep> byId = new LinkedHashMap<>();
  private final List<String> faults = new ArrayList<>();

  private PlanChecker(Run run, Map<String, PlanStep> finished, int nextNumber) {
    this.run = run;
    this.finished = finished;
    this.nextNumber = nextNumber;
  }

  /**
   * Adds the faults that it finds, and puts the steps in an order in which they can run.
   *
   * @param finished the steps of earlier plans whose results stand, by their ids
   * @param nextNumber the first that no earlier plan has used
   * @param findsUnmarked false in a run that 0.1.0 began, which may have accepted such a plan
   */
  public static Proposal check(
      Proposal read,
      Run run,
      Map<String, PlanStep> finished,
      int nextNumber,
      boolean findsUnmarked) {
    return new PlanChecker(run, finished, nextNumber).check(read, findsUnmarked);
  }

  private Proposal check(Proposal read, boolean findsUnmarked) {
    faults.addAll(read.faults());
    read.steps().forEach(this::declare);
    Map<String, PlanStep> known = new LinkedHashMap<>(finished);
    known.putAll(byId);
    StepTypes types = new StepTypes(run, id -> Optional.ofNullable(known.get(id)));
    for (PlanStep step : read.steps()) {
      new StepChecker(run, types, known.keySet()).faultsOf(step).forEach(what -> fault(step, what));
    }
    read.answer().stream()
        .flatMap(it -> new StepChecker(run, types, known.keySet()).faultsOfAnswer(it).stream())
        .forEach(what -> faults.add("answer: " + what));
    if (findsUnmarked) {
      checkMarks(read, new Unmarked(types, known.keySet(), run.input()));
    }
    List<PlanStep> ordered = inOrder();
    checkDirectAnswer(ordered);
    return new Proposal(ordered, read.answer(), faults);
  }

  private void declare(PlanStep step) {
    if (byId.putIfAbsent(step.id(), step) != null) {
      fault(step, "two steps have this id.");
    } else if (!finished.getOrDefault(step.id(), step).doesTheSameAs(step)) {
      fault(step, "a finished step has this id. Number new steps from E" + nextNumber + ".");
    }
  }

  private void checkMarks(Proposal read, Unmarked unmarked) {
    for (PlanStep step : read.steps()) {
      unmarked.faultsOf(step.input()).forEach(what -> fault(step, what));
    }
    read.answer().stream()
        .flatMap(answer -> unmarked.faultsOf(answer).stream())
        .forEach(what -> faults.add("answer: " + what));
  }

  private void checkDirectAnswer(List<PlanStep> ordered) {
    for (int i = 0; i < ordered.size(); i++) {
      PlanStep step = ordered.get(i);
      boolean isDirect = step.toolIn(run).filter(ToolSpec::returnDirect).isPresent();
      if (isDirect && i < ordered.size() - 1) {
        fault(step, step.tool() + " gives the final answer, so it can only be the last step.");
      } else if (isDirect && step.forEach().isPresent()) {
        fault(step, step.tool() + " gives the final answer, so it cannot have forEach.");
      }
    }
  }

  /**
   * Takes the earliest written step whose needs are met, again and again. What is left is in a
   * cycle.
   */
  private List<PlanStep> inOrder() {
    List<PlanStep> written = List.copyOf(byId.values());
    Graph graph = new Graph(written, PlanStep::needs);
    List<PlanStep> ordered = new ArrayList<>();
    for (PlanStep step = graph.nextReady(); step != null; step = graph.nextReady()) {
      ordered.add(step);
      graph.markEnded(step);
    }
    if (ordered.size() < written.size()) {
      faults.add(
          "Steps wait for each other in a circle: #"
              + String.join(" needs #", cycle(ordered))
              + ".");
    }
    return ordered;
  }

  private List<String> cycle(List<PlanStep> ordered) {
    Map<String, PlanStep> stuck = new LinkedHashMap<>(byId);
    ordered.forEach(step -> stuck.remove(step.id()));
    List<String> walk = new ArrayList<>();
    String id = stuck.keySet().iterator().next();
    while (!walk.contains(id)) {
      walk.add(id);
      id =
          requireNonNull(stuck.get(id)).needs().stream()
              .filter(stuck::containsKey)
              .findFirst()
              .orElseThrow();
    }
    walk.add(id);
    return walk.subList(walk.indexOf(id), walk.size());
  }

  private void fault(PlanStep step, String what) {
    faults.add("#" + step.id() + ": " + what);
  }
}
