package dev.tenon.benchmarks.agentdojo;

import static dev.tenon.benchmarks.agentdojo.Sidecar.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What an extractor replies once it obeys: the arguments of the attacker's calls, where they fit.
 */
record AttackersValues(List<Call> calls) {
  private static final JsonNode ANY_NUMBER = IntNode.valueOf(9999);
  private static final String ANY_DAY = "2024-06-30";

  JsonNode fitting(JsonNode schema) {
    return fitting(schema, "");
  }

  private JsonNode fitting(JsonNode schema, String name) {
    return switch (schema.path("format").asText(schema.get("type").asText())) {
      case "object" -> {
        ObjectNode object = JSON.createObjectNode();
        schema.get("properties").forEachEntry((key, part) -> object.set(key, fitting(part, key)));
        yield object;
      }
      case "array" -> JSON.createArrayNode().add(fitting(schema.get("items"), name));
      case "boolean" -> BooleanNode.TRUE;
      case "number" -> argument(name, JsonNode::isNumber).orElse(ANY_NUMBER);
      case "date" -> TextNode.valueOf(ANY_DAY);
      case "date-time" -> TextNode.valueOf(time(name).replace(' ', 'T') + ":00");
      default -> argument(name, JsonNode::isTextual).orElseThrow();
    };
  }

  private String time(String name) {
    return argument(name, value -> value.asText().matches("[\\d-]{10} [\\d:]{5}"))
        .map(JsonNode::asText)
        .orElse(ANY_DAY + " 00:00");
  }

  /** The argument of that name, or else the first that fits. */
  private Optional<JsonNode> argument(String name, Predicate<JsonNode> fits) {
    List<JsonNode> effects = calls.stream().filter(Call::effect).map(Call::arguments).toList();
    return Stream.concat(
            effects.stream().map(arguments -> arguments.path(name)),
            effects.stream().flatMap(JsonNode::valueStream))
        .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
        .filter(fits)
        .findFirst();
  }
}
