package dev.tenon.agent.rewoo;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Event;
import dev.tenon.agent.Observation;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Run;
import dev.tenon.agent.Step;
import dev.tenon.internal.Texts;
import dev.tenon.tool.CallMeaning;
import dev.tenon.tool.Overlap;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs one plan. A step starts as soon as the steps that it needs have ended, and what it restates
 * or refers to of an earlier plan's reads has been read again if an effect may have outdated it.
 */
final class PlanRun {
  private final Run run;
  private final Plan plan;
  private final Evidence evidence;
  private final OnToolError onToolError;
  private final Graph graph;
  private final Map<Step<Observation>, Finding> running = new LinkedHashMap<>();
  private final Set<String> effectsAndFollowers = new HashSet<>();
  private final Set<String> deniedAndFollowers = new HashSet<>();
  private final Set<String> renewing = new HashSet<>();
  private final Map<String, PlanStep> renewals = new HashMap<>();
  private final List<PlanStep> postponed = new ArrayList<>();
  private final Queue<PlanStep> due = new ArrayDeque<>();
  private @Nullable ToolResult failure;

  PlanRun(Run run, Plan plan, Evidence evidence, OnToolError onToolError) {
    this.run = run;
    this.plan = plan;
    this.evidence = evidence;
    this.onToolError = onToolError;
    Map<String, Set<String>> waits = waits();
    this.graph = new Graph(plan.steps(), step -> requireNonNull(waits.get(step.id())));
  }

  /** Runs the steps, and gives the error that stopped the plan, if one did. */
  Optional<ToolResult> toEnd() {
    // A finished step that the plan restates stands for itself, and so for no other.
    plan.steps().forEach(step -> evidence.finishedCall(step.id()).ifPresent(this::take));
    run.expectCalls(fewestCalls());
    evidence.expect(plan.steps());
    startWhatIsReady();
    // A new plan needs to know how the calls under way ended. A failing run does not wait for them.
    while (!running.isEmpty() && (failure == null || onToolError == OnToolError.REPLAN)) {
      Step<Observation> call = run.awaitAny(running.keySet());
      Finding finding = requireNonNull(running.remove(call));
      Observation seen = run.await(call);
      evidence.record(finding, call, seen);
      ended(finding.step, seen.result());
      startWhatIsReady();
    }
    return Optional.ofNullable(failure);
  }

  private int fewestCalls() {
    Set<String> mayBeReused = plan.started().tools();
    return (int)
        plan.steps().stream()
            .filter(step -> evidence.finished(step.id()).isEmpty())
            .filter(step -> !mayBeReused.contains(step.tool()))
            .count();
  }

  private void startWhatIsReady() {
    while (failure == null) {
      PlanStep step = due.isEmpty() ? graph.nextReady() : due.remove();
      if (step == null) {
        return;
      }
      try {
        start(step);
      } catch (Unfilled e) {
        String why = Texts.messageOf(e);
        evidence.recordNotRun(step, why);
        run.note(Event.Note.Kind.SKIPPED, "#" + step.id() + ": " + why);
        ended(
            step,
            ToolResult.error(
                ToolResult.Failure.BAD_ARGUMENTS, "#" + step.id() + " could not run: " + why));
      }
    }
  }

  private void start(PlanStep step) throws Unfilled {
    if (!isRenewal(step) && evidence.finished(step.id()).isPresent()) {
      if (!postpone(step, Set.of(step.id()))) {
        graph.markEnded(step);
      }
      return;
    }
    boolean onlyReads = specOf(step).readOnly();
    if (!evidence.isSound(step.needs()) && !onlyReads) {
      throw new Unfilled("it has effects, and a step that it depends on failed.");
    }
    boolean followsEffect = !Collections.disjoint(effectsAndFollowers, step.needs());
    if (followsEffect || !onlyReads) {
      effectsAndFollowers.add(step.id());
    }
    Optional<Step<Observation>> earlier = onlyReads ? Optional.empty() : earlierEffect(step);
    if (earlier.isEmpty()) {
      if (postpone(step, step.references())) {
        return;
      } else if (step.references().stream().anyMatch(this::couldNotBeRenewed)) {
        throw new Unfilled("a result that it uses is out of date, and was not read again.");
      }
      ToolCall call = evidence.callOf(step);
      // A read that waited for an effect has to see it, so an earlier one will not do.
      earlier = (onlyReads && followsEffect) || isRenewal(step) ? Optional.empty() : take(call);
      if (earlier.isEmpty()) {
        running.put(run.startCall(plan.planning(), step.id(), call), evidence.begin(step, false));
        return;
      }
    }
    running.put(earlier.get(), evidence.begin(step, /* reused= */ true));
  }

  /** An effect that is restated is not had again just because its input now reads otherwise. */
  private Optional<Step<Observation>> earlierEffect(PlanStep step) {
    for (ToolCall call : evidence.earlierCallsOf(step)) {
      Optional<Step<Observation>> earlier = take(call);
      if (earlier.isPresent()) {
        return earlier;
      }
    }
    return Optional.empty();
  }

  private Optional<Step<Observation>> take(ToolCall call) {
    return plan.started()
        .take(call, plan.firstRules() ? CallMeaning::hasSameJsonAs : CallMeaning::isSameAs);
  }

  /** Has those of these steps made again that are outdated. True if the step must wait for that. */
  private boolean postpone(PlanStep step, Set<String> ids) {
    for (String id : ids) {
      if (!plan.firstRules() && evidence.isOutdated(id) && !renewals.containsKey(id)) {
        PlanStep read = evidence.finished(id).orElseThrow();
        PlanStep again = new PlanStep(id, read.purpose(), read.tool(), read.input(), List.of());
        renewals.put(id, again);
        renewing.add(id);
        due.add(again);
      }
    }
    return !Collections.disjoint(renewing, ids) && postponed.add(step);
  }

  @SuppressWarnings("ReferenceEquality") // The plan may restate the step in the very same words.
  private boolean isRenewal(PlanStep step) {
    return renewals.get(step.id()) == step;
  }

  private boolean couldNotBeRenewed(String id) {
    return renewals.containsKey(id) && evidence.isOutdated(id);
  }

  private void ended(PlanStep step, ToolResult result) {
    // A person's no is for the solver to report. It is no failure, nor a reason to plan anew.
    if (result.failure().orElse(null) == ToolResult.Failure.DENIED
        || !Collections.disjoint(deniedAndFollowers, step.needs())) {
      deniedAndFollowers.add(step.id());
    } else if (result.isError() && onToolError != OnToolError.PASS_ON && failure == null) {
      failure = result;
    }
    if (isRenewal(step)) {
      renewing.remove(step.id());
      due.addAll(postponed);
      postponed.clear();
    } else {
      graph.markEnded(step);
    }
  }

  /**
   * A step's own needs, and the order that a sequential or approved step keeps among the effects.
   */
  private Map<String, Set<String>> waits() {
    Map<String, Set<String>> waits = new HashMap<>();
    List<String> lastAlone = List.of();
    List<String> effectsSince = new ArrayList<>();
    for (PlanStep step : plan.steps()) {
      Overlap overlap = Overlap.of(specOf(step));
      Set<String> ids = new HashSet<>(step.needs());
      if (overlap == Overlap.ALONE) {
        ids.addAll(lastAlone);
        ids.addAll(effectsSince);
        lastAlone = List.of(step.id());
        effectsSince.clear();
      } else if (overlap == Overlap.EFFECT) {
        ids.addAll(lastAlone);
        effectsSince.add(step.id());
      }
      waits.put(step.id(), ids);
    }
    return waits;
  }

  private ToolSpec specOf(PlanStep step) {
    return run.tool(step.tool()).orElseThrow();
  }
}
