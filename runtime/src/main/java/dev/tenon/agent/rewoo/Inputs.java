package dev.tenon.agent.rewoo;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolCall;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Fills in a step's references. Results are data: they are never scanned for references. */
final class Inputs {
  private static final int MAX_CHARS = 16 << 20;

  private Inputs() {}

  static ToolCall fill(PlanStep step, Function<String, Finding> byId) throws Unfilled {
    Map<Reference, JsonNode> values = new HashMap<>();
    Map<Reference, String> texts = new HashMap<>();
    long size = 0;
    for (Slot slot : Slot.allIn(step.input())) {
      for (Reference reference : slot.text().references()) {
        JsonNode value = byId.apply(reference.id()).valueOf(reference);
        values.put(reference, value);
        size += texts.computeIfAbsent(reference, unused -> Json.display(value)).length();
        if (size > MAX_CHARS) {
          throw new Unfilled("its input would be larger than 16 MiB.");
        }
      }
    }
    JsonNode input =
        Slot.fill(
            step.input(),
            slot ->
                slot.text().isLone()
                    ? requireNonNull(values.get(slot.text().references().get(0)))
                    : join(slot.text(), texts));
    return ToolCall.of(step.tool(), Json.write(input));
  }

  private static JsonNode join(ReferenceText text, Map<Reference, String> values) {
    StringBuilder joined = new StringBuilder(text.texts().get(0));
    for (int i = 0; i < text.references().size(); i++) {
      joined.append(values.get(text.references().get(i))).append(text.texts().get(i + 1));
    }
    return TextNode.valueOf(joined.toString());
  }
}
