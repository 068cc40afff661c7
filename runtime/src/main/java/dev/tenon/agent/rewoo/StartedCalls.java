package dev.tenon.agent.rewoo;

import static java.util.stream.Collectors.toSet;

import dev.tenon.agent.Observation;
import dev.tenon.agent.Run;
import dev.tenon.agent.Step;
import dev.tenon.tool.CallMeaning;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Calls that an earlier plan finished or that started early. Each can stand for one step of a plan.
 */
final class StartedCalls {
  private final Run run;
  private final List<Started> left = new ArrayList<>();

  private record Started(String tool, CallMeaning meaning, Step<Observation> step) {}

  StartedCalls(Run run) {
    this.run = run;
  }

  void add(ToolCall call, Step<Observation> step) {
    left.add(new Started(call.name(), meaningOf(call), step));
  }

  Optional<Step<Observation>> take(ToolCall call, BiPredicate<CallMeaning, CallMeaning> same) {
    CallMeaning wanted = meaningOf(call);
    for (int i = 0; i < left.size(); i++) {
      if (same.test(left.get(i).meaning, wanted)) {
        return Optional.of(left.remove(i).step);
      }
    }
    return Optional.empty();
  }

  /** The tools of the calls that are left. */
  Set<String> tools() {
    return left.stream().map(Started::tool).collect(toSet());
  }

  boolean isEmpty() {
    return left.isEmpty();
  }

  private CallMeaning meaningOf(ToolCall call) {
    return CallMeaning.of(call, run.tool(call.name()).orElse(null));
  }
}
