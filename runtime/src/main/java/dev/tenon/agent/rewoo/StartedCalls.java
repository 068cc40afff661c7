package dev.tenon.agent.rewoo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.Observation;
import dev.tenon.agent.Step;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolCall;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;

/**
 * Calls that an earlier plan finished or that started early. Each can stand for one step of a plan.
 */
final class StartedCalls {
  private final Map<Key, Queue<Step<Observation>>> calls = new HashMap<>();

  void add(ToolCall call, Step<Observation> step) {
    calls.computeIfAbsent(Key.of(call), key -> new ArrayDeque<>()).add(step);
  }

  Optional<Step<Observation>> take(ToolCall call) {
    return calls.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(calls.get(Key.of(call))).map(Queue::poll);
  }

  boolean isEmpty() {
    return calls.isEmpty();
  }

  private record Key(String tool, JsonNode arguments) {
    static Key of(ToolCall call) {
      return new Key(
          call.name(),
          Json.tryParse(call.arguments()).orElseGet(() -> TextNode.valueOf(call.arguments())));
    }
  }
}
