package dev.tenon.agent.rewoo.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.rewoo.expression.Template;
import dev.tenon.internal.Json;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * JSON of a plan, such as a step's arguments, with the strings that hold expressions found once.
 * Results are data: they are never scanned for expressions.
 *
 * @param json as it was planned
 * @param frame the same with escapes undone, and a missing node for each slot
 */
public record Input(JsonNode json, JsonNode frame, List<Slot> slots) {
  /**
   * A string that holds expressions.
   *
   * @param path where it is: property names, and indexes in their brackets
   */
  public record Slot(List<String> path, Template template) {
    /** Whether this segment of a path is an index. */
    public static boolean isIndex(String segment) {
      return segment.matches("\\[\\d{1,9}]");
    }

    /** Its place as it is written in a message, such as {@code lines[0].sku}. */
    public String place() {
      StringBuilder place = new StringBuilder();
      path.forEach(part -> place.append(isIndex(part) || place.isEmpty() ? part : "." + part));
      return place.toString();
    }
  }

  static Input of(JsonNode json, Function<String, Template> reader) {
    List<Slot> slots = new ArrayList<>();
    BiFunction<List<String>, JsonNode, JsonNode> cutOut =
        (path, leaf) -> {
          if (!leaf.isTextual()) {
            return leaf;
          }
          Template template = reader.apply(leaf.textValue());
          if (template.text().isPresent()) {
            return TextNode.valueOf(template.text().orElseThrow());
          }
          slots.add(new Slot(path, template));
          return MissingNode.getInstance();
        };
    return new Input(json, replaceLeaves(json, List.of(), cutOut), slots);
  }

  /** The template that is all of it, if it is one string with expressions. */
  public Optional<Template> whole() {
    return frame.isMissingNode() ? Optional.of(slots.get(0).template()) : Optional.empty();
  }

  /** The steps that it uses, and {@code item} if it uses that. */
  public Set<String> names() {
    Set<String> names = new LinkedHashSet<>();
    slots.forEach(slot -> names.addAll(slot.template().names()));
    return names;
  }

  /** Its texts, without their expressions. */
  public Stream<String> words() {
    return Stream.concat(
        textsIn(frame), slots.stream().flatMap(slot -> slot.template().words().stream()));
  }

  private static Stream<String> textsIn(JsonNode node) {
    return node.isTextual()
        ? Stream.of(node.textValue())
        : node.valueStream().flatMap(Input::textsIn);
  }

  /** The JSON with these values in its slots, in their order. */
  public JsonNode with(List<? extends JsonNode> values) {
    Iterator<? extends JsonNode> next = values.iterator();
    return replaceLeaves(
        frame, List.of(), (path, leaf) -> leaf.isMissingNode() ? next.next() : leaf);
  }

  private static JsonNode replaceLeaves(
      JsonNode node, List<String> path, BiFunction<List<String>, JsonNode, JsonNode> change) {
    if (node.isObject()) {
      ObjectNode copy = Json.object();
      node.forEachEntry(
          (key, part) -> copy.set(key, replaceLeaves(part, below(path, key), change)));
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = Json.array();
      node.forEach(
          item -> copy.add(replaceLeaves(item, below(path, "[" + copy.size() + "]"), change)));
      return copy;
    }
    return change.apply(path, node);
  }

  private static List<String> below(List<String> path, String segment) {
    return Stream.concat(path.stream(), Stream.of(segment)).toList();
  }
}
