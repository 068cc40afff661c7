package dev.tenon.agent.rewoo;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Run;
import dev.tenon.internal.Json;
import dev.tenon.internal.Pending;
import dev.tenon.internal.Schema;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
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

  /** The faults, or if there are none the steps in an order in which they can run. */
  record Verdict(List<PlanStep> steps, List<String> faults) {}

  static Verdict check(Run run, PlanParser.Parsed parsed, Evidence evidence) {
    PlanChecker checker = new PlanChecker(run, evidence);
    checker.faults.addAll(parsed.faults());
    parsed.steps().forEach(checker::declare);
    ReferenceTypes types =
        new ReferenceTypes(id -> checker.stepOf(id).flatMap(step -> run.tool(step.tool())));
    for (PlanStep step : parsed.steps()) {
      checker.checkCall(step);
      checker.checkNeeds(step);
      checker.checkSpelling(step);
      run.tool(step.tool())
          .ifPresent(tool -> types.faults(step, tool).forEach(fault -> checker.fault(step, fault)));
    }
    List<PlanStep> ordered = checker.inOrder();
    checker.checkDirectAnswer(ordered);
    return new Verdict(ordered, checker.faults);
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
    if (!step.input().isObject() && run.tool(step.tool()).isPresent()) {
      Schema input = Schema.parse(run.tool(step.tool()).orElseThrow().inputSchema());
      fault(
          step,
          "the input must be an object with these properties: "
              + input.signature(input.propertyNames())
              + ".");
      return;
    }
    JsonNode open = Slot.fill(step.input(), slot -> TextNode.valueOf(Pending.VALUE));
    run.check(ToolCall.of(step.tool(), Json.write(open)))
        .ifPresent(
            error -> {
              if (error.failure().orElse(null) == ToolResult.Failure.REFUSED) {
                // A missing context value is not the planner's to mend.
                throw run.fail(
                    Outcome.Status.TOOL_FAILED, error.text(), error.cause().orElse(null));
              }
              fault(step, error.text().replace("\n", "\n  "));
            });
  }

  private void checkNeeds(PlanStep step) {
    for (String id : step.needs()) {
      if (stepOf(id).isEmpty()) {
        fault(step, "no step gives #" + id + ". If you mean that as text, write ##" + id + ".");
      }
    }
  }

  private void checkSpelling(PlanStep step) {
    for (Matcher found = MISSPELT_REFERENCE.matcher(Json.write(step.input())); found.find(); ) {
      String id = "E" + found.group(2);
      if (stepOf(id).isPresent()) {
        fault(step, found.group(1) + " is not a reference. Write #" + id + ".");
      }
    }
  }

  private void checkDirectAnswer(List<PlanStep> ordered) {
    for (PlanStep step : ordered.subList(0, Math.max(0, ordered.size() - 1))) {
      if (run.tool(step.tool()).filter(ToolSpec::returnDirect).isPresent()) {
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

  private void fault(PlanStep step, String what) {
    faults.add("#" + step.id() + ": " + what);
  }
}
