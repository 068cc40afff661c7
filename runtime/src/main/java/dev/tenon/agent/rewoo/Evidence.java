package dev.tenon.agent.rewoo;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tenon.agent.Observation;
import dev.tenon.agent.Run;
import dev.tenon.agent.Step;
import dev.tenon.internal.Json;
import dev.tenon.tool.CallMeaning;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the steps of a run's plans have given so far. */
final class Evidence {
  private static final String OUTDATED = "(Read before a later step, which may have changed it.) ";

  private final Run run;
  private final Map<String, Finding> findings = new LinkedHashMap<>();
  private final List<Finding> failedBefore = new ArrayList<>();
  private final Map<Step<Observation>, Finding> firstOf = new LinkedHashMap<>();
  private final List<Map<String, Finding>> afterEachPlan = new ArrayList<>();
  private int highestNumber;
  private int begun;
  private int begunBeforePlan;
  private int effects;
  private int effectsBeforePlan;

  Evidence(Run run) {
    this.run = run;
  }

  /** Lists the steps of a new plan, in their order. */
  void expect(List<PlanStep> steps) {
    findings.values().removeIf(finding -> finding.seen == null);
    steps.forEach(this::add);
  }

  /** Lists one step. One that restates a finished step leaves its evidence as it is. */
  void add(PlanStep step) {
    highestNumber = Math.max(highestNumber, Integer.parseInt(step.id().substring(1)));
    if (finished(step.id()).isEmpty()) {
      Optional.ofNullable(findings.put(step.id(), new Finding(step))).ifPresent(failedBefore::add);
    }
  }

  /**
   * Notes that a listed step begins, or a finished one begins again.
   *
   * @param reused whether its call was made before this plan ran
   */
  Finding begin(PlanStep step, boolean reused) {
    Finding finding = new Finding(step);
    finding.number = ++begun;
    if (onlyReads(step)) {
      finding.effectsBefore =
          step.references().stream()
              .mapToInt(id -> finding(id).effectsBefore)
              .reduce(reused ? effectsBeforePlan : effects, Math::min);
    }
    return finding;
  }

  void record(Finding finding, Step<Observation> call, Observation seen) {
    String id = finding.step.id();
    boolean failed = seen.result().isError();
    finding.seen = seen;
    finding.sound = !failed && isSound(finding.step.needs());
    // A finished call that a later plan names again is one piece of evidence, not two.
    finding.sameAs = failed ? null : firstOf.putIfAbsent(call, finding);
    if (seen.result().ran() && finding.sameAs == null && !onlyReads(finding.step)) {
      effects++;
    }
    if (finished(id).isEmpty()) {
      findings.put(id, finding);
    } else if (failed) {
      failedBefore.add(finding);
    } else {
      findings.remove(id); // What was read again stands after the effects.
      findings.put(id, finding);
    }
  }

  void recordNotRun(PlanStep step, String why) {
    finding(step.id()).whyNotRun = "Not run: " + why;
  }

  /** Notes that the plan has failed, and that another will follow. */
  void endPlan() {
    afterEachPlan.add(Map.copyOf(findings));
    begunBeforePlan = begun;
    effectsBeforePlan = effects;
  }

  /** Whether these steps all succeeded, and none of them drew on an error. */
  boolean isSound(Collection<String> ids) {
    return ids.stream().allMatch(id -> findings.containsKey(id) && finding(id).sound);
  }

  /** Whether an earlier plan read this, and an effect has ended since. */
  boolean isOutdated(String id) {
    return isOutdated(finding(id));
  }

  Optional<PlanStep> finished(String id) {
    return isSound(List.of(id)) ? Optional.of(finding(id).step) : Optional.empty();
  }

  Optional<ToolCall> finishedCall(String id) {
    return finished(id).map(step -> requireNonNull(finding(id).seen).call());
  }

  /** The calls that need not be made again. What was only read may be stale after any effect. */
  StartedCalls finishedCalls() {
    boolean anyEffect =
        Stream.concat(failedBefore.stream(), findings.values().stream())
            .anyMatch(finding -> finding.seen != null && !onlyReads(finding.step));
    StartedCalls calls = new StartedCalls(run);
    firstOf.forEach(
        (call, finding) -> {
          if (!anyEffect || !onlyReads(finding.step)) {
            calls.add(requireNonNull(finding.seen).call(), call);
          }
        });
    return calls;
  }

  /** Gives each step the input of the finished one of its id, if it only spells that otherwise. */
  Proposal respelt(Proposal read) {
    return new Proposal(read.steps().stream().map(this::respelt).toList(), read.faults());
  }

  private PlanStep respelt(PlanStep step) {
    PlanStep earlier = finished(step.id()).orElse(null);
    if (earlier == null || !isSound(step.references())) {
      return step;
    }
    try {
      ToolSpec tool = run.tool(earlier.tool()).orElseThrow();
      return CallMeaning.of(callOf(earlier), tool).isSameAs(CallMeaning.of(callOf(step), tool))
          ? new PlanStep(step.id(), step.purpose(), step.tool(), earlier.input(), step.after())
          : step;
    } catch (Unfilled anotherCall) {
      return step;
    }
  }

  Optional<String> directAnswer(PlanStep step) {
    return Optional.ofNullable(finding(step.id()).seen)
        .filter(seen -> seen.isAnswer() && finding(step.id()).sound)
        .map(seen -> seen.result().text());
  }

  /** The step's call, with its references filled in. */
  ToolCall callOf(PlanStep step) throws Unfilled {
    return step.call(reference -> finding(reference.id()).valueOf(reference));
  }

  /** The calls that the step would have been in earlier plans, before anything was read again. */
  List<ToolCall> earlierCallsOf(PlanStep step) {
    List<ToolCall> calls = new ArrayList<>();
    for (Map<String, Finding> then : afterEachPlan) {
      try {
        calls.add(step.call(reference -> findingIn(then, reference.id()).valueOf(reference)));
      } catch (Unfilled noCallThen) {
        // So the step repeats nothing of that plan.
      }
    }
    return calls;
  }

  boolean isEmpty() {
    return findings.isEmpty() && failedBefore.isEmpty();
  }

  int nextNumber() {
    return highestNumber + 1;
  }

  /** Each step with its input as it was planned, so that no result appears twice. */
  String report() {
    return Stream.concat(
            failedBefore.stream().map(finding -> "Earlier attempt: " + describe(finding)),
            findings.values().stream().map(this::describe))
        .collect(joining("\n\n"));
  }

  /** As {@link #report}, but a step that succeeded is only its purpose and its result, once. */
  String results() {
    return findings.values().stream()
        .map(
            finding ->
                finding.seen == null || finding.seen.result().isError()
                    ? describe(finding)
                    : finding.step.purpose() + ": " + caveat(finding) + finding.seen.text())
        .distinct()
        .collect(joining("\n"));
  }

  private String describe(Finding finding) {
    PlanStep step = finding.step;
    String purpose = step.purpose().isBlank() ? "" : step.purpose() + "\n";
    String head = purpose + "#" + step.id() + " = " + step.tool() + " ";
    Observation seen = finding.seen;
    if (seen == null) {
      return head + Json.write(step.input().json()) + "\n" + finding.whyNotRun;
    }
    // A reference to what has been read again since would misstate what this step was given.
    boolean misleads =
        step.references().stream()
            .anyMatch(id -> isSound(List.of(id)) && finding(id).number > finding.number);
    Finding first = finding.sameAs;
    String result =
        first != null && findings.containsValue(first)
            ? "The same as #" + first.step.id() + "."
            : (seen.result().isError() ? "Error: " : "Result: ") + caveat(finding) + seen.text();
    return head
        + (misleads ? seen.call().arguments() : Json.write(step.input().json()))
        + "\n"
        + result;
  }

  private String caveat(Finding finding) {
    return isOutdated(finding) ? OUTDATED : "";
  }

  private boolean isOutdated(Finding finding) {
    return finding.sound && finding.number <= begunBeforePlan && finding.effectsBefore < effects;
  }

  private boolean onlyReads(PlanStep step) {
    return run.tool(step.tool()).orElseThrow().readOnly();
  }

  private Finding findingIn(Map<String, Finding> earlier, String id) {
    Finding then = earlier.get(id);
    return then != null && then.sound ? then : finding(id);
  }

  private Finding finding(String id) {
    return requireNonNull(findings.get(id));
  }
}
