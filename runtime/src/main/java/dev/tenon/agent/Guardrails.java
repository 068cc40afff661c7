package dev.tenon.agent;

import dev.tenon.tool.ToolCall;
import java.util.List;
import java.util.stream.Stream;

/** An agent's guardrails, each list in the order in which they are asked. */
public record Guardrails(
    List<Guardrail<String>> input,
    List<Guardrail<ToolCall>> calls,
    List<Guardrail<String>> answer) {
  static final Guardrails NONE = new Guardrails(List.of(), List.of(), List.of());

  /** Copies the lists. */
  public Guardrails {
    input = List.copyOf(input);
    calls = List.copyOf(calls);
    answer = List.copyOf(answer);
  }

  /** A nested agent's input and answer are not its parent's, but its calls are. */
  Guardrails inside(Guardrails outer) {
    return outer.calls.isEmpty()
        ? this
        : new Guardrails(
            input, Stream.concat(calls.stream(), outer.calls.stream()).distinct().toList(), answer);
  }
}
