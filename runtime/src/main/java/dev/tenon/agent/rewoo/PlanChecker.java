package dev.tenon.agent.rewoo;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Run;
import dev.tenon.internal.Json;
import dev.tenon.internal.Schema;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Checks a plan as a compiler checks a program, before anything runs, and finds all faults at once.
 */
final class PlanChecker {
  // A whole string such as "{E1}", "${E1.id}" or "#e1". A bare E1 may be a spreadsheet's cell.
  private static final Pattern MISSPELT_REFERENCE =
      Pattern.compile("\"((?:\\$?\\{\\{?E|<E|#e)(\\d{1,4})(?:[.\\[][\\w.\\[\\]]*+)?[}>]{0,2})\"");

  private final Run run;
  private final Evidence evidence;
  private final Map<String, PlanStep> byId = new LinkedHashMap<>();
  private final List<String> faults = new ArrayList<>();

  private PlanChecker(Run run, Evidence evidence) {
    this.run = run;
    this.evidence = evidence;
  }

  /** Adds the faults that it finds, and puts the steps in an order in which they can run. */
  static Proposal check(Proposal read, Run run, Evidence evidence) {
    return new PlanChecker(run, evidence).check(read);
  }

  private Proposal check(Proposal read) {
    faults.addAll(read.faults());
    read.steps().forEach(this::declare);
    ReferenceTypes types = new ReferenceTypes(id -> stepOf(id).flatMap(this::toolOf));
    for (PlanStep step : read.steps()) {
      checkCall(step);
      checkNeeds(step);
      checkSpelling(step);
      toolOf(step).ifPresent(tool -> types.faults(step, tool).forEach(what -> fault(step, what)));
    }
    List<PlanStep> ordered = inOrder();
    checkDirectAnswer(ordered);
    return new Proposal(ordered, faults);
  }

  private void declare(PlanStep step) {
    if (byId.putIfAbsent(step.id(), step) != null) {
      fault(step, "two steps have this id.");
    } else if (evidence
        .finished(step.id())
        .filter(earlier -> !earlier.isSameCall(step))
        .isPresent()) {
      fault(
          step,
          "a finished step has this id. Number new steps from E" + evidence.nextNumber() + ".");
    }
  }

  /** The tool's own reader judges the arguments, with the references left open. */
  private void checkCall(PlanStep step) {
    ToolSpec tool = toolOf(step).orElse(null);
    if (tool != null && !step.input().json().isObject()) {
      Schema input = Schema.parse(tool.inputSchema());
      String properties = input.signature(input.propertyNames());
      fault(step, "the input must be an object with these properties: " + properties + ".");
      return;
    }
    ToolResult error = run.check(ToolCall.of(step.tool(), step.input().leftOpen())).orElse(null);
    if (error != null && error.failure().orElse(null) == Failure.REFUSED) {
      // A missing context value is not the planner's to mend.
      throw run.fail(Status.TOOL_FAILED, error.text(), error.cause().orElse(null));
    } else if (error != null) {
      fault(step, error.text().replace("\n", "\n  "));
    }
  }

  private void checkNeeds(PlanStep step) {
    for (String id : step.needs()) {
      if (stepOf(id).isEmpty()) {
        fault(step, "no step gives #" + id + ". If you mean that as text, write ##" + id + ".");
      }
    }
  }

  private void checkSpelling(PlanStep step) {
    Matcher found = MISSPELT_REFERENCE.matcher(Json.write(step.input().json()));
    while (found.find()) {
      String id = "E" + found.group(2);
      if (stepOf(id).isPresent()) {
        fault(step, found.group(1) + " is not a reference. Write #" + id + ".");
      }
    }
  }

  private void checkDirectAnswer(List<PlanStep> ordered) {
    for (PlanStep step : ordered.subList(0, Math.max(0, ordered.size() - 1))) {
      if (toolOf(step).filter(ToolSpec::returnDirect).isPresent()) {
        fault(step, step.tool() + " gives the final answer, so it can only be the last step.");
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

  private Optional<PlanStep> stepOf(String id) {
    return Optional.ofNullable(byId.get(id)).or(() -> evidence.finished(id));
  }

  private Optional<ToolSpec> toolOf(PlanStep step) {
    return run.tool(step.tool());
  }

  private void fault(PlanStep step, String what) {
    faults.add("#" + step.id() + ": " + what);
  }
}
