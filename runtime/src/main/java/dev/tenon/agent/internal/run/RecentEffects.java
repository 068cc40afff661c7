package dev.tenon.agent.internal.run;

import dev.tenon.agent.Event;
import dev.tenon.agent.Observation;
import dev.tenon.model.ChatModel;
import dev.tenon.tool.CallMeaning;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the call with effects that a small model has just made and now makes again. Such a model
 * does that by mistake, and cannot be trusted to tell when the task wants it.
 */
final class RecentEffects {
  // "3 times 4" is a product.
  private static final String ASKS_FOR_REPEATS =
      "(?i)\\b(twice|thrice|again|repeat\\w*"
          + "|(\\d+|two|three|four|five|six|seven|eight|nine|ten|several) (more )?times\\b(?! *\\d))\\b";

  private final boolean applies;
  private final List<Effect> started = new ArrayList<>();

  private record Effect(CallMeaning meaning, ToolSpec spec, StartedStep<Observation> step) {
    CallMeaning asItRan() {
      Optional<ToolCall> edited = step.hasEnded() ? step.result().edited() : Optional.empty();
      return edited.map(call -> CallMeaning.of(call, spec)).orElse(meaning);
    }
  }

  RecentEffects(@Nullable ChatModel model, String task) {
    this.applies =
        model != null
            && !model.supports(ChatModel.Feature.ZERO_SHOT)
            && !Pattern.compile(ASKS_FOR_REPEATS).matcher(task).find();
  }

  void add(StartedStep<Observation> step, ToolCall call, @Nullable ToolSpec spec) {
    if (applies && spec != null && !spec.readOnly()) {
      started.add(new Effect(CallMeaning.of(call, spec), spec, step));
    }
  }

  /** The last call with effects before this step that has not failed, if it is the same call. */
  Optional<StartedStep<Observation>> repeatedBy(
      StartedStep<Observation> step, ToolCall call, ToolSpec spec) {
    if (!applies || spec.readOnly()) {
      return Optional.empty();
    }
    return started.stream()
        .takeWhile(effect -> !effect.step.equals(step))
        .filter(effect -> !hasFailed(effect.step))
        .reduce((earlier, later) -> later)
        .filter(last -> !StepPaths.areItemsOfOneList(last.step.path(), step.path()))
        .filter(last -> last.asItRan().isSameAs(CallMeaning.of(call, spec)))
        .map(Effect::step);
  }

  /** Takes note of a call that was made before the conversation was handed to this agent. */
  void inherit(Event.ToolEnded ended, @Nullable ToolSpec spec) {
    StartedStep<Observation> step = new StartedStep<>(ended.path());
    step.end(0, new Observation(ended.call(), ended.result(), 0, false, false), null);
    add(step, ended.call(), spec);
  }

  private static boolean hasFailed(StartedStep<Observation> step) {
    return step.hasEnded()
        && step.result()
            .result()
            .failure()
            .filter(how -> how != ToolResult.Failure.UNWRITABLE_RESULT)
            .isPresent();
  }
}
