package dev.tenon.agent.internal.run;

import dev.tenon.agent.Outcome;
import dev.tenon.agent.RunFailedException;
import dev.tenon.tool.CallMeaning;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The calls that ended in an error after they had had an effect. An error invites any model, or a
 * new plan, to try again, which would have that effect twice.
 */
final class FailedEffects {
  private final List<Failed> failed = new ArrayList<>();

  private record Failed(CallMeaning meaning, ToolResult error) {}

  void note(ToolCall call, @Nullable ToolSpec spec, ToolResult result) {
    if (spec != null && !Effects.isRepeatable(spec) && followsEffect(result)) {
      failed.add(new Failed(CallMeaning.of(call, spec), result));
    }
  }

  /** The error of the same call, if it is one of them. */
  Optional<ToolResult> errorOf(ToolCall call, ToolSpec spec) {
    if (failed.isEmpty()) {
      return Optional.empty(); // Reading the arguments costs as much as the call may.
    }
    CallMeaning meaning = CallMeaning.of(call, spec);
    return failed.stream().filter(it -> it.meaning.isSameAs(meaning)).findAny().map(Failed::error);
  }

  private static boolean followsEffect(ToolResult result) {
    return result.failure().orElse(null) == ToolResult.Failure.UNWRITABLE_RESULT
        || (result.awaitedAnswer().isPresent() && result.ran())
        || (result.cause().orElse(null) instanceof RunFailedException nested
            && nested.outcome().status() != Outcome.Status.WAITING
            && !nested.outcome().effects().isEmpty());
  }
}
