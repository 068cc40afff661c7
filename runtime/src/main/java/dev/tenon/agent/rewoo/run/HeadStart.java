package dev.tenon.agent.rewoo.run;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Draft;
import dev.tenon.agent.Observation;
import dev.tenon.agent.Run;
import dev.tenon.agent.Step;
import dev.tenon.agent.rewoo.check.Flow;
import dev.tenon.agent.rewoo.expression.Unfilled;
import dev.tenon.agent.rewoo.read.PlanParser;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.tool.Overlap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Starts the {@code readOnly} steps of a plan while the planner is still writing the rest. */
public final class HeadStart {
  private final Run run;
  private final Draft draft;
  private final StartedCalls started;
  private final Evidence early;
  private final Set<String> known = new HashSet<>();
  private final List<PlanStep> waiting = new ArrayList<>();
  private final Map<Step<Observation>, Part> running = new LinkedHashMap<>();

  private HeadStart(Run run, Draft draft, StartedCalls started) {
    this.run = run;
    this.early = new Evidence(run);
    this.draft = draft;
    this.started = started;
  }

  /**
   * Asks for a plan, and returns once it has been written. The calls begun are added to those
   * started.
   */
  public static Step<ChatReply> ask(Run run, ChatRequest request, StartedCalls started) {
    HeadStart headStart = new HeadStart(run, run.startDraft("plan", request), started);
    headStart.follow();
    return headStart.draft.reply();
  }

  private void follow() {
    Step<String> more = draft.textLongerThan(0);
    while (true) {
      List<Step<?>> awaited = new ArrayList<>(List.of(draft.reply(), more));
      awaited.addAll(running.keySet());
      Step<?> ended = run.awaitAny(awaited);
      if (ended.equals(draft.reply())) {
        return;
      } else if (ended.equals(more)) {
        String text = run.await(more);
        PlanParser.stepsSoFar(text, run).forEach(this::consider);
        // Each look reads the plan from its start. Waiting for it to grow keeps the cost linear.
        more = draft.textLongerThan(text.length() + text.length() / 64);
      } else {
        Step<Observation> call = run.awaitAny(running.keySet());
        Part part = requireNonNull(running.remove(call));
        part.seen = run.await(call);
        early.end(part.finding);
      }
      waiting.removeIf(this::tryToStart);
    }
  }

  private void consider(PlanStep step) {
    boolean harmless =
        step.toolIn(run).filter(spec -> Overlap.of(spec) == Overlap.READ).isPresent();
    if (known.add(step.id()) && harmless && step.isOneCall()) {
      waiting.add(step);
    }
  }

  /**
   * False while the step has to wait. One that cannot be called, or that needs approval, is left
   * for the check.
   */
  private boolean tryToStart(PlanStep step) {
    if (!early.isSound(step.needs())) {
      return false;
    }
    try {
      Part part = early.attemptAt(step).parts.get(0);
      if (part.finding.flow.approval() == Flow.Approval.NONE && run.check(part.call).isEmpty()) {
        Step<Observation> begun = part.start(run, draft.reply(), step.id());
        early.add(step);
        started.add(part.call, begun);
        running.put(begun, part);
      }
      return true;
    } catch (Unfilled e) {
      return true;
    }
  }
}
