package dev.tenon.tests.binding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Opens up BFCL's answers, in which each property lists its accepted values. */
final class BfclAnswers {
  private static final JsonNode LEFT_OUT = TextNode.valueOf("");

  private BfclAnswers() {}

  /**
   * Calls in which every accepted value occurs. They vary one argument at a time, and keep the
   * others sound where they can, so that a contradiction hides no other value.
   */
  static Set<JsonNode> calls(JsonNode answer, BfclDefinition parameters) {
    return objects(answer, (name, value) -> parameters.contradictions(name, value, "").isEmpty());
  }

  private static Set<JsonNode> objects(JsonNode answer, BiPredicate<String, JsonNode> isSound) {
    Map<String, List<JsonNode>> choices = new LinkedHashMap<>();
    answer.forEachEntry((name, accepted) -> choices.put(name, alternatives(accepted)));
    ObjectNode base = ExactJson.MAPPER.createObjectNode();
    choices.forEach(
        (name, values) ->
            put(
                base,
                name,
                values.stream()
                    .filter(value -> isSound.test(name, value))
                    .findFirst()
                    .orElse(values.get(0))));
    Set<JsonNode> objects = new LinkedHashSet<>(List.of(base));
    choices.forEach(
        (name, values) -> values.forEach(value -> objects.add(put(base.deepCopy(), name, value))));
    return objects;
  }

  private static List<JsonNode> alternatives(JsonNode accepted) {
    if (!accepted.isArray()) {
      return List.of(accepted);
    } else if (accepted.isEmpty()) {
      return List.of(MissingNode.getInstance());
    }
    return accepted
        .valueStream()
        .flatMap(
            one ->
                one.equals(LEFT_OUT) ? Stream.of(MissingNode.getInstance()) : opened(one).stream())
        .toList();
  }

  private static Set<JsonNode> opened(JsonNode value) {
    if (!value.isArray()) {
      return value.isObject() ? objects(value, (name, one) -> true) : Set.of(value);
    }
    List<Set<JsonNode>> items = value.valueStream().map(BfclAnswers::opened).toList();
    ArrayNode base = ExactJson.MAPPER.createArrayNode();
    items.forEach(choices -> base.add(choices.iterator().next()));
    Set<JsonNode> arrays = new LinkedHashSet<>(List.of(base));
    for (int i = 0; i < items.size(); i++) {
      for (JsonNode item : items.get(i)) {
        ArrayNode other = base.deepCopy();
        other.set(i, item);
        arrays.add(other);
      }
    }
    return arrays;
  }

  private static ObjectNode put(ObjectNode object, String name, JsonNode value) {
    return value.isMissingNode() ? object.without(name) : object.set(name, value);
  }
}
