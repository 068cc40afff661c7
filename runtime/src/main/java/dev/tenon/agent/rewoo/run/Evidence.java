package dev.tenon.agent.rewoo.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Observation;
import dev.tenon.agent.Run;
import dev.tenon.agent.Step;
import dev.tenon.agent.rewoo.check.Flow;
import dev.tenon.agent.rewoo.check.Mark;
import dev.tenon.agent.rewoo.check.StepTypes;
import dev.tenon.agent.rewoo.expression.Unfilled;
import dev.tenon.agent.rewoo.read.Input;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.agent.rewoo.read.Proposal;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import dev.tenon.tool.CallMeaning;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the steps of a run's plans have given so far. */
public final class Evidence {
  private final Run run;
  private final Recollection recollection;
  private final StepTypes types;
  private final Map<String, Finding> findings = new LinkedHashMap<>();
  private final List<Finding> failedBefore = new ArrayList<>();
  private final Map<Step<Observation>, Part> firstOf = new LinkedHashMap<>();
  private final List<Map<String, Finding>> afterEachPlan = new ArrayList<>();
  private int highestNumber;
  private int begun;
  private int begunBeforePlan;
  private int begunBeforeLastPlan;
  private int effects;
  private int effectsBeforePlan;

  /** No evidence yet. */
  public Evidence(Run run) {
    this.run = run;
    this.recollection = new Recollection(run);
    this.types = new StepTypes(run, id -> find(id).map(it -> it.step));
  }

  /** The earlier turns, with a name in place of each message that holds untrusted text. */
  public List<Message> historyForPlanner() {
    return recollection.messages;
  }

  /** Whether no plan has had a step. */
  public boolean isEmpty() {
    return findings.isEmpty() && failedBefore.isEmpty();
  }

  /** Whether a tool or an extraction gave this text, alone or among more. */
  public boolean anyResultHas(String text) {
    return findings()
        .flatMap(finding -> finding.parts.stream())
        .anyMatch(part -> part.seen != null && part.seen.text().contains(text));
  }

  /** The first number that no step has had. */
  public int nextNumber() {
    return highestNumber + 1;
  }

  /** The steps whose results stand, by their ids. */
  public Map<String, PlanStep> finishedSteps() {
    Map<String, PlanStep> steps = new LinkedHashMap<>();
    findings().filter(it -> it.sound).forEach(it -> steps.put(it.step.id(), it.step));
    recollection.withheld.forEach((id, message) -> steps.put(id, message.step));
    return steps;
  }

  /** The calls that need not be made again. What was only read may be stale after any effect. */
  public StartedCalls finishedCalls() {
    boolean anyEffect =
        Stream.concat(failedBefore(), findings())
            .anyMatch(finding -> !finding.parts.isEmpty() && !onlyReads(finding.step));
    StartedCalls calls = new StartedCalls(run);
    firstOf.forEach(
        (call, part) -> {
          if (!anyEffect || !onlyReads(part.finding.step)) {
            calls.add(part.call, call);
            part.edited().ifPresent(edited -> calls.add(edited, call));
          }
        });
    findings()
        .filter(it -> it.number > begunBeforeLastPlan)
        .filter(it -> it.step.forEach().isPresent() && !onlyReads(it.step))
        .flatMap(it -> it.parts.stream())
        .filter(part -> !part.succeeded())
        .forEach(part -> calls.owe(part.call));
    return calls;
  }

  /** Gives each step the input of the finished one of its id, if it only spells that otherwise. */
  public Proposal respelt(Proposal read) {
    List<PlanStep> steps = read.steps().stream().map(this::respelt).toList();
    return new Proposal(steps, read.answer(), read.faults());
  }

  private PlanStep respelt(PlanStep step) {
    PlanStep earlier = finished(step.id()).orElse(null);
    if (earlier == null
        || !earlier.isOneCall()
        || !step.isOneCall()
        || !isSound(step.references())) {
      return step;
    }
    try {
      ToolSpec tool = earlier.toolIn(run).orElseThrow();
      return CallMeaning.of(callOf(earlier), tool).isSameAs(CallMeaning.of(callOf(step), tool))
          ? step.withInput(earlier.input())
          : step;
    } catch (Unfilled anotherCall) {
      return step;
    }
  }

  private ToolCall callOf(PlanStep oneCall) throws Unfilled {
    return attemptAt(oneCall).parts.get(0).call;
  }

  /** Notes that the plan has failed, and that another will follow. */
  public void endPlan() {
    afterEachPlan.add(Map.copyOf(findings));
    begunBeforeLastPlan = begunBeforePlan;
    begunBeforePlan = begun;
    effectsBeforePlan = effects;
  }

  /** Lists the steps of a new plan, in their order. */
  void expect(List<PlanStep> steps) {
    findings.values().removeIf(finding -> !finding.ended);
    steps.forEach(this::add);
  }

  /** Lists one step. One that restates a finished step leaves its evidence as it is. */
  void add(PlanStep step) {
    if (finished(step.id()).isEmpty()) {
      highestNumber = Math.max(highestNumber, Integer.parseInt(step.id().substring(1)));
      Optional.ofNullable(findings.put(step.id(), new Finding(step))).ifPresent(failedBefore::add);
    }
  }

  /** What the step comes to with the results as they are now. */
  Finding attemptAt(PlanStep step) throws Unfilled {
    return attemptAt(step, this::finding);
  }

  /** What the step would have come to in earlier plans, before anything was read again. */
  List<Finding> earlierAttemptsAt(PlanStep step) {
    List<Finding> attempts = new ArrayList<>();
    for (Map<String, Finding> then : afterEachPlan) {
      try {
        attempts.add(attemptAt(step, id -> findingIn(then, id)));
      } catch (Unfilled noCallThen) {
        // So the step repeats nothing of that plan.
      }
    }
    return attempts;
  }

  JsonNode valueOf(Input answer) throws Unfilled {
    return new Filler(types, this::finding).answer(answer);
  }

  /** Notes that a listed step begins, or a finished one begins again. */
  void begin(Finding finding) {
    PlanStep step = finding.step;
    finding.number = ++begun;
    if (onlyReads(step)) {
      boolean reused = finding.parts.stream().anyMatch(part -> part.begun != null);
      int own = reused ? effectsBeforePlan : effects;
      finding.effectsBefore =
          step.references().stream()
              .mapToInt(id -> finding(id).effectsBefore)
              // An extraction is only as old as its text.
              .reduce(step.extract().isPresent() ? Integer.MAX_VALUE : own, Math::min);
    }
  }

  /** Notes that one call or extraction has its result. */
  void record(Part part) {
    // A finished call that a later plan names again is one piece of evidence, not two.
    if (part.begun != null && part.succeeded()) {
      part.sameAs = firstOf.putIfAbsent(part.begun, part);
    }
    boolean ran = requireNonNull(part.seen).result().ran();
    if (ran && part.sameAs == null && !onlyReads(part.finding.step)) {
      effects++;
    }
  }

  /** Notes that no more of the step will run. */
  void end(Finding finding) {
    String id = finding.step.id();
    boolean failed = !finding.parts.stream().allMatch(Part::succeeded);
    finding.ended = true;
    finding.sound = !failed && isSound(finding.step.needs());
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

  /** Whether these steps all succeeded or were skipped, and none of them drew on an error. */
  boolean isSound(Collection<String> ids) {
    return ids.stream().allMatch(id -> find(id).filter(it -> it.sound).isPresent());
  }

  /** Whether an earlier plan read this, and an effect has ended since. */
  boolean isOutdated(Finding finding) {
    return finding.sound && finding.number <= begunBeforePlan && finding.effectsBefore < effects;
  }

  boolean drewOnWhatWasReadAgain(Finding finding) {
    return finding.step.references().stream()
        .anyMatch(id -> isSound(List.of(id)) && finding(id).number > finding.number);
  }

  boolean onlyReads(PlanStep step) {
    return step.extract().isPresent() || step.toolIn(run).orElseThrow().readOnly();
  }

  Optional<PlanStep> finished(String id) {
    return isSound(List.of(id)) ? Optional.of(finding(id).step) : Optional.empty();
  }

  Finding finding(String id) {
    return find(id).orElseThrow();
  }

  Mark markOf(String id) {
    return markOf(finding(id));
  }

  Mark markOf(Finding finding) {
    return run.tracking().isPresent() ? finding.mark() : Mark.NONE;
  }

  /** The step's result as a planner is told of it. */
  String schemaOf(PlanStep step) {
    return step.extract()
        .map(Json::write)
        .orElseGet(() -> step.toolIn(run).orElseThrow().outputSchema());
  }

  Stream<Finding> findings() {
    return findings.values().stream();
  }

  Stream<Finding> failedBefore() {
    return failedBefore.stream();
  }

  private Finding attemptAt(PlanStep step, Function<String, Finding> results) throws Unfilled {
    Finding attempt = new Filler(types, results).attemptAt(step);
    attempt.flow = Flow.of(step, run, id -> results.apply(id).mark());
    return attempt;
  }

  private Optional<Finding> find(String id) {
    return Optional.ofNullable(findings.getOrDefault(id, recollection.withheld.get(id)));
  }

  private Finding findingIn(Map<String, Finding> earlier, String id) {
    Finding then = earlier.get(id);
    return then != null && then.sound ? then : finding(id);
  }
}
