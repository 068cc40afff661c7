package dev.tenon.agent.rewoo;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Event;
import dev.tenon.agent.Observation;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Run;
import dev.tenon.agent.Step;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs one plan. A step starts as soon as the steps that it needs have ended. */
final class PlanRun {
  private final Run run;
  private final Plan plan;
  private final Evidence evidence;
  private final StartedCalls started;
  private final OnToolError onToolError;
  private final Graph graph;
  private final Map<Step<Observation>, PlanStep> running = new LinkedHashMap<>();
  private final Set<String> effectsAndFollowers = new HashSet<>();
  private final Set<String> deniedAndFollowers = new HashSet<>();
  private @Nullable ToolResult failure;

  PlanRun(Run run, Plan plan, Evidence evidence, StartedCalls started, OnToolError onToolError) {
    this.run = run;
    this.plan = plan;
    this.evidence = evidence;
    this.started = started;
    this.onToolError = onToolError;
    Map<String, Set<String>> waits = waits();
    this.graph = new Graph(plan.steps(), step -> requireNonNull(waits.get(step.id())));
  }

  /** Runs the steps, and gives the error that stopped the plan, if one did. */
  Optional<ToolResult> toEnd() {
    // A finished step that the plan restates stands for itself, and so for no other.
    plan.steps().forEach(step -> evidence.finishedCall(step.id()).ifPresent(started::take));
    run.expectCalls(fewestCalls());
    evidence.expect(plan.steps());
    startWhatIsReady();
    // A new plan needs to know how the calls under way ended. A failing run does not wait for them.
    while (!running.isEmpty() && (failure == null || onToolError == OnToolError.REPLAN)) {
      Step<Observation> call = run.awaitAny(running.keySet());
      PlanStep step = requireNonNull(running.remove(call));
      Observation seen = run.await(call);
      evidence.record(step, call, seen);
      ended(step, seen.result());
      startWhatIsReady();
    }
    return Optional.ofNullable(failure);
  }

  private int fewestCalls() {
    Set<String> mayBeReused = started.tools();
    return (int)
        plan.steps().stream()
            .filter(step -> evidence.finished(step.id()).isEmpty())
            .filter(step -> !mayBeReused.contains(step.tool()))
            .count();
  }

  private void startWhatIsReady() {
    for (PlanStep step; failure == null && (step = graph.nextReady()) != null; ) {
      try {
        start(step);
      } catch (Evidence.Unfilled e) {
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

  private void start(PlanStep step) throws Evidence.Unfilled {
    if (evidence.finished(step.id()).isPresent()) {
      graph.markEnded(step);
      return;
    }
    boolean onlyReads = specOf(step).readOnly();
    if (!evidence.isSound(step.needs()) && !onlyReads) {
      throw new Evidence.Unfilled("it has effects, and a step that it depends on failed.");
    }
    boolean followsEffect = !Collections.disjoint(effectsAndFollowers, step.needs());
    if (followsEffect || !onlyReads) {
      effectsAndFollowers.add(step.id());
    }
    ToolCall call = evidence.callOf(step);
    // A read that waited for an effect has to see it, so an earlier one will not do.
    Optional<Step<Observation>> earlier =
        onlyReads && followsEffect ? Optional.empty() : started.take(call);
    running.put(earlier.orElseGet(() -> run.startCall(plan.planning(), step.id(), call)), step);
  }

  private void ended(PlanStep step, ToolResult result) {
    // A person's no is for the solver to report. It is no failure, nor a reason to plan anew.
    if (result.failure().orElse(null) == ToolResult.Failure.DENIED
        || !Collections.disjoint(deniedAndFollowers, step.needs())) {
      deniedAndFollowers.add(step.id());
    } else if (result.isError() && onToolError != OnToolError.PASS_ON && failure == null) {
      failure = result;
    }
    graph.markEnded(step);
  }

  /**
   * A step's own needs, and the order that a sequential or approved step keeps among the effects.
   */
  private Map<String, Set<String>> waits() {
    Map<String, Set<String>> waits = new HashMap<>();
    List<String> lastAlone = List.of();
    List<String> effectsSince = new ArrayList<>();
    for (PlanStep step : plan.steps()) {
      ToolSpec spec = specOf(step);
      Set<String> ids = new HashSet<>(step.needs());
      if (spec.sequential() || spec.requiresApproval()) {
        ids.addAll(lastAlone);
        ids.addAll(effectsSince);
        lastAlone = List.of(step.id());
        effectsSince.clear();
      } else if (!spec.readOnly()) {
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
