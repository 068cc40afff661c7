package dev.tenon.agent.rewoo.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Run;
import dev.tenon.agent.rewoo.check.Mark;
import dev.tenon.agent.rewoo.expression.Unfilled;
import dev.tenon.agent.rewoo.read.Input;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.Optional;
import java.util.Set;

/** The answers that a plan gives by itself once it has run, with no solver. */
public record PlannedAnswer(Run run, Plan plan, Evidence evidence) {

  /** The result of a last step whose tool is {@code returnDirect}. */
  public Optional<String> ofLastStep() {
    return plan.steps().stream()
        .reduce((earlier, later) -> later)
        .map(last -> evidence.finding(last.id()))
        .filter(finding -> finding.sound)
        .flatMap(
            last ->
                last.single()
                    .filter(seen -> seen.isAnswer())
                    .map(seen -> madeFrom(Set.of(last.step.id()), seen.result().text())));
  }

  /** The plan's {@code answer}, unless it could mislead. The planner wrote it before any result. */
  public Optional<String> asWritten() {
    try {
      return plan.answer().isEmpty() ? Optional.empty() : Optional.of(text(plan.answer().get()));
    } catch (Unfilled e) {
      run.note(
          Event.Note.Kind.CORRECTION,
          "The solver answers in place of the plan: " + Texts.messageOf(e));
      return Optional.empty();
    }
  }

  private String text(Input answer) throws Unfilled {
    if (!evidence.isSound(plan.steps().stream().map(PlanStep::id).toList())) {
      throw new Unfilled("a step failed or was denied.");
    } else if (answer.names().stream().map(evidence::finding).anyMatch(evidence::isOutdated)) {
      throw new Unfilled("a result that it uses is out of date.");
    } else if (evidence
        .findings()
        .flatMap(it -> it.parts.stream())
        .anyMatch(part -> part.seen != null && part.seen.hasEdits())) {
      throw new Unfilled("a step's input was changed.");
    }
    JsonNode value = evidence.valueOf(answer);
    String text = run.answerForm().isEmpty() ? Json.display(value) : Json.write(value);
    if (value.isNull() || text.isBlank()) {
      throw new Unfilled("its answer is empty.");
    } else if (!run.accepts(text)) {
      throw new Unfilled("its answer does not fit the type that is asked for.");
    }
    return madeFrom(answer.names(), text);
  }

  /** Unlike the solver's, such an answer owes nothing to the other results or to the history. */
  private String madeFrom(Set<String> ids, String answer) {
    Mark mark = ids.stream().map(evidence::markOf).reduce(Mark.NONE, Mark::and);
    run.tracking().ifPresent(tracking -> tracking.markAnswer(mark.sources()));
    return answer;
  }
}
