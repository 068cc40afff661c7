package dev.tenon.agent.rewoo.run;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Observation;
import dev.tenon.agent.Run;
import dev.tenon.agent.Step;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.model.ChatReply;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;

/** Starts the calls and extractions of a plan's steps, and hands them back as they end. */
final class Underway {
  private static final int EXTRACTIONS_AT_ONCE = 8;

  private final Run run;
  private final Step<?> planning;
  private final Map<Step<?>, Running> running = new LinkedHashMap<>();
  private final Map<Finding, Queue<Part>> queued = new HashMap<>();

  private record Running(Part part, Runnable whenEnded) {}

  Underway(Run run, Step<?> planning) {
    this.run = run;
    this.planning = planning;
  }

  /**
   * The run keeps calls to its rules on overlap, so they start together and a person sees all the
   * holds at once. Sequential ones do not, since a later one could then be approved first.
   */
  void start(Finding finding) {
    PlanStep step = finding.step;
    boolean inTurn = step.toolIn(run).filter(ToolSpec::sequential).isPresent();
    int atOnce = inTurn ? 1 : step.extract().isPresent() ? EXTRACTIONS_AT_ONCE : Integer.MAX_VALUE;
    queued.put(finding, new ArrayDeque<>(finding.parts));
    for (int i = 0; i < Math.min(atOnce, finding.parts.size()); i++) {
      startNext(finding);
    }
  }

  /** Starts one more of the step's parts, if any is left. */
  void startNext(Finding finding) {
    Part part = requireNonNull(queued.get(finding)).poll();
    if (part != null && finding.step.extract().isPresent()) {
      ask(part, new Extraction(run, finding.step, part.call.arguments()));
    } else if (part != null) {
      Step<Observation> call =
          part.begun != null ? part.begun : part.start(run, parentOf(part), nameOf(part));
      part.begun = call;
      running.put(call, new Running(part, () -> part.seen = run.await(call)));
    }
  }

  /** Waits until a part has its result. */
  Part awaitNext() {
    while (true) {
      Running ended = requireNonNull(running.remove(run.awaitAny(running.keySet())));
      ended.whenEnded().run();
      if (ended.part().seen != null) {
        return ended.part();
      }
    }
  }

  boolean isEmpty() {
    return running.isEmpty();
  }

  boolean hasPartOf(Finding finding) {
    return running.values().stream().anyMatch(one -> one.part().finding.equals(finding));
  }

  /** The calls that steps under way have yet to start. */
  int callsQueued() {
    return (int)
        queued.values().stream()
            .flatMap(Queue::stream)
            .filter(part -> part.begun == null && part.finding.step.extract().isEmpty())
            .count();
  }

  private void ask(Part part, Extraction extraction) {
    Step<ChatReply> asked = run.startAsk(parentOf(part), nameOf(part), extraction.request());
    Runnable read =
        () ->
            extraction
                .read(run.await(asked).text())
                .ifPresentOrElse(
                    result -> part.seen = observed(part, result), () -> ask(part, extraction));
    running.put(asked, new Running(part, read));
  }

  private static Observation observed(Part part, ToolResult result) {
    return new Observation(
        part.call, result, Integer.MAX_VALUE, /* isRepeat= */ false, /* isAnswer= */ false);
  }

  /** A step's path is like {@code plan-1/E2}, and an item's like {@code plan-1/E2/0}. */
  private Step<?> parentOf(Part part) {
    PlanStep step = part.finding.step;
    Step<Void> list = () -> planning.path() + "/" + step.id();
    return step.forEach().isPresent() ? list : planning;
  }

  private static String nameOf(Part part) {
    PlanStep step = part.finding.step;
    return step.forEach().isPresent() ? Integer.toString(part.index) : step.id();
  }
}
