package dev.tenon.agent.rewoo;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Observation;
import dev.tenon.agent.Step;
import dev.tenon.tool.ToolCall;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/**
 * Calls that an earlier plan finished or that started early. Each can stand for one step of a plan.
 */
final class StartedCalls {
  private final Map<Key, Queue<Step<Observation>>> calls = new HashMap<>();
  private final CallMeanings meanings;

  StartedCalls(CallMeanings meanings) {
    this.meanings = meanings;
  }

  void add(ToolCall call, Step<Observation> step) {
    calls.computeIfAbsent(keyOf(call), key -> new ArrayDeque<>()).add(step);
  }

  Optional<Step<Observation>> take(ToolCall call) {
    return calls.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(calls.get(keyOf(call))).map(Queue::poll);
  }

  /** The tools of the calls that are left. */
  Set<String> tools() {
    return calls.keySet().stream()
        .filter(key -> !requireNonNull(calls.get(key)).isEmpty())
        .map(Key::tool)
        .collect(toSet());
  }

  boolean isEmpty() {
    return calls.isEmpty();
  }

  private Key keyOf(ToolCall call) {
    return new Key(call.name(), meanings.of(call));
  }

  private record Key(String tool, JsonNode arguments) {}
}
