package dev.tenon.agent.internal.run;

import dev.tenon.agent.Observation;
import dev.tenon.agent.Step;
import dev.tenon.tool.Overlap;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Gives each call of a loop its path and its {@link Caution}, and groups those that only read. */
record LoopCalls(ToolCaller tools, Exposure exposure, StepPaths paths, Mailbox mailbox) {
  Step<Observation> start(ToolCall call) {
    return tools.start(pathOf(call), call, exposure.of(call));
  }

  Step<Observation> start(Step<?> under, String name, ToolCall call) {
    return tools.start(paths.under(under.path(), name), call, exposure.of(call));
  }

  /** Starts a call of a loop that follows untrusted text itself. */
  Step<Observation> start(Step<?> under, String name, ToolCall call, Caution vouched) {
    Caution caution = vouched.and(exposure.ofInput(call));
    return tools.start(paths.under(under.path(), name), call, caution);
  }

  /** Why such a call could never be made. */
  Optional<String> refusal(ToolCall call, Caution vouched) {
    Caution caution = vouched.and(exposure.ofInput(call));
    return tools
        .spec(call.name())
        .filter(tool -> caution.needsApproval() && !tools.mayBeApproved(tool))
        .map(caution::refusalOf);
  }

  List<Observation> makeAll(List<ToolCall> calls, Consumer<Observation> check) {
    // They were all chosen before any of their results could be read.
    List<Caution> cautions = calls.stream().map(exposure::of).toList();
    List<Observation> seen = new ArrayList<>();
    Consumer<Observation> take = check.andThen(seen::add);
    while (seen.size() < calls.size()) {
      int first = seen.size();
      int end = endOfGroup(calls, first);
      if (end == first + 1) {
        take.accept(makeAlone(calls.get(first), cautions.get(first)));
      } else {
        IntStream.range(first, end)
            .mapToObj(i -> tools.start(pathOf(calls.get(i)), calls.get(i), cautions.get(i)))
            .toList()
            .forEach(step -> take.accept(exposure.read(mailbox.await(step))));
      }
    }
    return List.copyOf(seen);
  }

  boolean mayHaveEffect(ToolCall call) {
    return tools.spec(call.name()).filter(spec -> Overlap.of(spec) == Overlap.READ).isEmpty();
  }

  /** The end of the calls that may be made together with the one at this index. */
  private int endOfGroup(List<ToolCall> calls, int first) {
    int end = first;
    while (end < calls.size() && !mayHaveEffect(tools.resolve(calls.get(end)))) {
      end++;
    }
    return Math.max(end, first + 1);
  }

  private Observation makeAlone(ToolCall call, Caution caution) {
    return exposure.read(
        mailbox.startAndAwait(pathOf(call), path -> tools.start(path, call, caution)));
  }

  private String pathOf(ToolCall call) {
    return paths.next(tools.resolve(call).name());
  }
}
