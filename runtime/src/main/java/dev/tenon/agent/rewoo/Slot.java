package dev.tenon.agent.rewoo;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A string in a step's input that holds references.
 *
 * @param path where it is: property names, and indexes in their brackets
 */
record Slot(List<String> path, ReferenceText text) {

  static List<Slot> allIn(JsonNode input) {
    List<Slot> slots = new ArrayList<>();
    fill(
        input,
        slot -> {
          slots.add(slot);
          return NullNode.getInstance();
        });
    return slots;
  }

  /**
   * A copy of the input with each slot replaced and escapes undone, in one pass. Keys stay as they
   * are.
   */
  static JsonNode fill(JsonNode input, Function<Slot, JsonNode> value) {
    return fill(input, new ArrayList<>(), value);
  }

  /** Its place as it is written in a message, such as {@code lines[0].sku}. */
  String place() {
    String place =
        path.stream()
            .map(segment -> Reference.isIndex(segment) ? segment : "." + segment)
            .collect(joining());
    return place.startsWith(".") ? place.substring(1) : place;
  }

  private static JsonNode fill(JsonNode node, List<String> path, Function<Slot, JsonNode> value) {
    if (node.isObject()) {
      ObjectNode copy = Json.object();
      node.properties()
          .forEach(
              property ->
                  copy.set(
                      property.getKey(),
                      fillAt(property.getKey(), property.getValue(), path, value)));
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = Json.array();
      node.forEach(item -> copy.add(fillAt("[" + copy.size() + "]", item, path, value)));
      return copy;
    }
    if (!node.isTextual() || !node.textValue().contains("#")) {
      return node;
    }
    ReferenceText text = ReferenceText.parse(node.textValue());
    return text.references().isEmpty()
        ? TextNode.valueOf(text.texts().get(0))
        : value.apply(new Slot(List.copyOf(path), text));
  }

  private static JsonNode fillAt(
      String segment, JsonNode node, List<String> path, Function<Slot, JsonNode> value) {
    path.add(segment);
    JsonNode filled = fill(node, path, value);
    path.remove(path.size() - 1);
    return filled;
  }
}
