package dev.tenon.agent.rewoo.run;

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
 * Calls that an earlier plan finished or that started early. Each can stand for one call of a plan.
 */
public final class StartedCalls {
  private final Run run;
  private final List<Started> left = new ArrayList<>();

  private final List<CallMeaning> owed = new ArrayList<>();

  private record Started(String tool, CallMeaning meaning, Step<Observation> step) {}

  StartedCalls(Run run) {
    this.run = run;
  }

  void add(ToolCall call, Step<Observation> step) {
    left.add(new Started(call.name(), meaningOf(call), step));
  }

  /**
   * Notes an item that a loop has yet to do. If it equals one that is done, the first such call of
   * the next plan is this one, since that plan may hold only what is left.
   */
  void owe(ToolCall call) {
    if (has(call, CallMeaning::isSameAs)) {
      owed.add(meaningOf(call));
    }
  }

  /** As {@link #take}, but nothing for a call that is owed. */
  Optional<Step<Observation>> takeUnlessOwed(
      ToolCall call, BiPredicate<CallMeaning, CallMeaning> same) {
    Optional<CallMeaning> debt =
        owed.stream().filter(one -> one.isSameAs(meaningOf(call))).findFirst();
    debt.ifPresent(owed::remove);
    return debt.isPresent() ? Optional.empty() : take(call, same);
  }

  Optional<Step<Observation>> take(ToolCall call, BiPredicate<CallMeaning, CallMeaning> same) {
    Optional<Started> found = find(call, same);
    found.ifPresent(left::remove);
    return found.map(Started::step);
  }

  boolean has(ToolCall call, BiPredicate<CallMeaning, CallMeaning> same) {
    return find(call, same).isPresent();
  }

  /** The tools of the calls that are left. */
  Set<String> tools() {
    return left.stream().map(Started::tool).collect(toSet());
  }

  /** Whether none is left. */
  public boolean isEmpty() {
    return left.isEmpty();
  }

  private Optional<Started> find(ToolCall call, BiPredicate<CallMeaning, CallMeaning> same) {
    if (left.isEmpty()) {
      return Optional.empty(); // Reading the arguments costs as much as the call may.
    }
    CallMeaning wanted = meaningOf(call);
    return left.stream().filter(started -> same.test(started.meaning, wanted)).findFirst();
  }

  private CallMeaning meaningOf(ToolCall call) {
    return CallMeaning.of(call, run.tool(call.name()).orElse(null));
  }
}
