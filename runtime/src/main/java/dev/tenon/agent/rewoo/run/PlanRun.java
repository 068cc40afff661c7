package dev.tenon.agent.rewoo.run;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Event;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Run;
import dev.tenon.agent.rewoo.check.Graph;
import dev.tenon.agent.rewoo.expression.Unfilled;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.internal.Texts;
import dev.tenon.tool.CallMeaning;
import dev.tenon.tool.Overlap;
import dev.tenon.tool.ToolResult;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs one plan. A step starts as soon as the steps that it needs have ended, and what it restates
 * or refers to of an earlier plan's reads has been read again if an effect may have outdated it.
 */
public final class PlanRun {
  private final Run run;
  private final Plan plan;
  private final Evidence evidence;
  private final OnToolError onToolError;
  private final Graph graph;
  private final Underway underway;
  private final BiPredicate<CallMeaning, CallMeaning> same;
  private final Set<String> sureToCall = new HashSet<>();
  private final Set<String> effectsAndFollowers = new HashSet<>();
  private final Set<String> deniedAndFollowers = new HashSet<>();
  private final Set<String> renewing = new HashSet<>();
  private final Map<String, PlanStep> renewals = new HashMap<>();
  private final List<PlanStep> postponed = new ArrayList<>();
  private final Queue<PlanStep> due = new ArrayDeque<>();
  private @Nullable ToolResult failure;

  /** A run of the plan that adds to this evidence. */
  public PlanRun(Run run, Plan plan, Evidence evidence, OnToolError onToolError) {
    this.run = run;
    this.plan = plan;
    this.evidence = evidence;
    this.onToolError = onToolError;
    this.underway = new Underway(run, plan.planning());
    this.same = plan.firstRules() ? CallMeaning::hasSameJsonAs : CallMeaning::isSameAs;
    Map<String, Set<String>> waits = waits();
    this.graph = new Graph(plan.steps(), step -> requireNonNull(waits.get(step.id())));
  }

  /** Runs the steps, and gives the error that stopped the plan, if one did. */
  public Optional<ToolResult> toEnd() {
    plan.flows().requireApprover();
    // A finished step that the plan restates stands for itself, and so for no other.
    for (PlanStep step : plan.steps()) {
      if (evidence.finished(step.id()).isPresent() && step.extract().isEmpty()) {
        evidence.finding(step.id()).parts.forEach(part -> plan.started().take(part.call, same));
      }
    }
    Set<String> mayBeReused = plan.started().tools();
    plan.steps().stream()
        .filter(step -> step.isOneCall() && evidence.finished(step.id()).isEmpty())
        .filter(step -> !mayBeReused.contains(step.tool()))
        .forEach(step -> sureToCall.add(step.id()));
    run.expectCalls(sureToCall.size());
    evidence.expect(plan.steps());
    startWhatIsReady();
    // A new plan needs to know how the calls under way ended. A failing run does not wait for them.
    while (!underway.isEmpty() && (failure == null || onToolError == OnToolError.REPLAN)) {
      takeIn(underway.awaitNext());
      startWhatIsReady();
    }
    return Optional.ofNullable(failure);
  }

  private void takeIn(Part part) {
    evidence.record(part);
    weigh(part.finding.step, requireNonNull(part.seen).result());
    if (failure == null) {
      underway.startNext(part.finding);
    }
    if (!underway.hasPartOf(part.finding)) {
      evidence.end(part.finding);
      ended(part.finding.step);
    }
  }

  private void startWhatIsReady() {
    while (failure == null) {
      PlanStep step = due.isEmpty() ? graph.nextReady() : due.remove();
      if (step == null) {
        return;
      }
      sureToCall.remove(step.id());
      try {
        start(step);
      } catch (Unfilled e) {
        String why = Texts.messageOf(e);
        evidence.recordNotRun(step, why);
        run.note(Event.Note.Kind.SKIPPED, "#" + step.id() + ": " + why);
        String text = "#" + step.id() + " could not run: " + why;
        weigh(step, ToolResult.error(ToolResult.Failure.BAD_ARGUMENTS, text));
        ended(step);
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
    boolean onlyReads = evidence.onlyReads(step);
    if (!evidence.isSound(step.needs()) && !onlyReads) {
      throw new Unfilled("it has effects, and a step that it depends on failed.");
    }
    boolean followsEffect = !Collections.disjoint(effectsAndFollowers, step.needs());
    if (followsEffect || !onlyReads) {
      effectsAndFollowers.add(step.id());
    }
    Finding attempt = onlyReads ? null : earlierEffects(step);
    if (attempt == null) {
      if (postpone(step, step.references())) {
        return;
      } else if (step.references().stream().anyMatch(this::couldNotBeRenewed)) {
        throw new Unfilled("a result that it uses is out of date, and was not read again.");
      }
      attempt = evidence.attemptAt(step);
    }
    // A read that waited for an effect has to see it, so an earlier one will not do.
    if (step.extract().isEmpty() && !(onlyReads && followsEffect) && !isRenewal(step)) {
      attempt.parts.forEach(
          part -> part.begun = plan.started().takeUnlessOwed(part.call, same).orElse(null));
    }
    if (onToolError == OnToolError.FAIL && !onlyReads && step.forEach().isPresent()) {
      requireFit(attempt);
    }
    begin(attempt);
  }

  /** An item that its tool refuses would end the run with the loop half done. */
  private void requireFit(Finding attempt) throws Unfilled {
    for (Part part : attempt.parts) {
      ToolResult refusal = run.check(part.call).orElse(null);
      if (refusal != null) {
        // Unlike other reasons, this quotes a value. No new plan follows, so no planner reads it.
        throw new Unfilled("for item [" + part.index + "], " + refusal.text());
      }
    }
  }

  private void begin(Finding attempt) {
    PlanStep step = attempt.step;
    int fresh = (int) attempt.parts.stream().filter(part -> part.begun == null).count();
    if (step.extract().isPresent()) {
      run.expectAsks(fresh);
    } else if (!step.isOneCall() && fresh > 0) {
      run.expectCalls(fresh + underway.callsQueued() + sureToCall.size());
    }
    evidence.begin(attempt);
    run.note(Event.Note.Kind.SKIPPED, attempt.leftOut);
    if (attempt.parts.isEmpty()) {
      evidence.end(attempt);
      weigh(step, ToolResult.done());
      ended(step);
    } else {
      underway.start(attempt);
    }
  }

  /**
   * An effect that is restated is not had again just because its input now reads otherwise. So a
   * loop that broke off goes on with the list that it began with.
   */
  private @Nullable Finding earlierEffects(PlanStep step) {
    Finding best = null;
    long most = 0;
    for (Finding then : evidence.earlierAttemptsAt(step)) {
      long made = then.parts.stream().filter(part -> plan.started().has(part.call, same)).count();
      if (made > most) {
        best = then;
        most = made;
      }
    }
    return best;
  }

  /** Has those of these steps made again that are outdated. True if the step must wait for that. */
  private boolean postpone(PlanStep step, Set<String> ids) {
    for (String id : ids) {
      if (!plan.firstRules() && isOutdated(id) && !renewals.containsKey(id)) {
        PlanStep again = evidence.finished(id).orElseThrow().withoutAfter();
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
    return renewals.containsKey(id) && isOutdated(id);
  }

  private boolean isOutdated(String id) {
    return evidence.isOutdated(evidence.finding(id));
  }

  private void weigh(PlanStep step, ToolResult result) {
    // A person's no is for the solver to report. It is no failure, nor a reason to plan anew.
    if (result.failure().orElse(null) == ToolResult.Failure.DENIED
        || !Collections.disjoint(deniedAndFollowers, step.needs())) {
      deniedAndFollowers.add(step.id());
    } else if (result.isError() && onToolError != OnToolError.PASS_ON && failure == null) {
      failure = result;
    }
  }

  private void ended(PlanStep step) {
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
      Overlap overlap = plan.flows().overlapOf(step);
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
}
