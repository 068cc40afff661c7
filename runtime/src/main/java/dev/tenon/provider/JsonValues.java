package dev.tenon.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns plain Java values, as a config file gives them, into JSON. */
final class JsonValues {
  private static final int DEEPEST = 100;

  private JsonValues() {}

  static JsonNode of(String field, @Nullable Object value) {
    return of(field, value, 0);
  }

  private static JsonNode of(String field, @Nullable Object value, int depth) {
    if (depth > DEEPEST) {
      throw new IllegalArgumentException(
          "The body field " + field + " is nested more than " + DEEPEST + " deep.");
    }
    if (value == null) {
      return JsonNodeFactory.instance.nullNode();
    }
    if (value instanceof JsonNode node) {
      return node.deepCopy();
    }
    if (value instanceof CharSequence text) {
      return JsonNodeFactory.instance.textNode(text.toString());
    }
    if (value instanceof Map<?, ?> map) {
      ObjectNode object = Json.object();
      map.forEach((key, item) -> object.set(String.valueOf(key), of(field, item, depth + 1)));
      return object;
    }
    if (value instanceof Collection<?> items) {
      ArrayNode array = Json.array();
      items.forEach(item -> array.add(of(field, item, depth + 1)));
      return array;
    }
    boolean scalar = value instanceof Number || value instanceof Boolean;
    Optional<JsonNode> parsed = scalar ? Json.tryParse(value.toString()) : Optional.empty();
    return parsed.orElseThrow(
        () ->
            new IllegalArgumentException(
                "The body field "
                    + field
                    + " holds "
                    + (scalar ? value : "a " + value.getClass().getName())
                    + ". Use strings, finite numbers, booleans, null, maps and lists."));
  }
}
