package dev.tenon.agent.rewoo;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Pending;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A step's arguments as they were planned, with the strings that hold references found once.
 * Results are data: they are never scanned for references.
 */
record Input(JsonNode json, List<Slot> slots) {
  private static final int MAX_CHARS = 16 << 20;

  /**
   * A string that holds references.
   *
   * @param path where it is: property names, and indexes in their brackets
   */
  record Slot(List<String> path, ReferenceText text) {
    /** Its place as it is written in a message, such as {@code lines[0].sku}. */
    String place() {
      return Reference.spell(path).replaceFirst("^\\.", "");
    }
  }

  /** Where references get their values. */
  interface Values {
    JsonNode of(Reference reference) throws Unfilled;
  }

  static Input of(JsonNode json) {
    List<Slot> slots = new ArrayList<>();
    replace(
        json,
        List.of(),
        slot -> {
          slots.add(slot);
          return NullNode.getInstance();
        });
    return new Input(json, slots);
  }

  List<Reference> references() {
    return slots.stream().flatMap(slot -> slot.text.references().stream()).toList();
  }

  /** The arguments for a check, with each slot marked as a value that is not known yet. */
  String leftOpen() {
    return Json.write(replace(json, List.of(), slot -> TextNode.valueOf(Pending.VALUE)));
  }

  /** The arguments for the call. */
  String filled(Values source) throws Unfilled {
    Map<Reference, JsonNode> values = new HashMap<>();
    Map<Reference, String> texts = new HashMap<>();
    long size = 0;
    for (Reference reference : references()) {
      JsonNode value = source.of(reference);
      values.put(reference, value);
      size += texts.computeIfAbsent(reference, unused -> Json.display(value)).length();
      if (size > MAX_CHARS) {
        throw new Unfilled("its input would be larger than 16 MiB.");
      }
    }
    Function<Slot, JsonNode> valueOf =
        slot ->
            slot.text.isLone()
                ? requireNonNull(values.get(slot.text.references().get(0)))
                : TextNode.valueOf(slot.text.with(texts));
    return Json.write(replace(json, List.of(), valueOf));
  }

  /** A copy with each slot replaced and escapes undone, in one pass. Keys stay as they are. */
  private static JsonNode replace(
      JsonNode node, List<String> path, Function<Slot, JsonNode> value) {
    if (node.isObject()) {
      ObjectNode copy = Json.object();
      node.forEachEntry((key, part) -> copy.set(key, replace(part, below(path, key), value)));
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = Json.array();
      node.forEach(item -> copy.add(replace(item, below(path, "[" + copy.size() + "]"), value)));
      return copy;
    }
    if (!node.isTextual() || !node.textValue().contains("#")) {
      return node;
    }
    ReferenceText text = ReferenceText.parse(node.textValue());
    return text.references().isEmpty()
        ? TextNode.valueOf(text.texts().get(0))
        : value.apply(new Slot(path, text));
  }

  private static List<String> below(List<String> path, String segment) {
    return Stream.concat(path.stream(), Stream.of(segment)).toList();
  }
}
