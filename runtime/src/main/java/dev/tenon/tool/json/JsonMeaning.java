package dev.tenon.tool.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Schema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns JSON into values that are equal wherever a schema gives them one meaning. */
public enum JsonMeaning {
  /** Numbers count by their value, and a property that might as well be left out does not count. */
  PLAIN,
  /** So do times and UUIDs, and the order of unique items does not count. */
  FORMATTED;

  /** The meaning of a JSON text under a schema. */
  public Object of(String json, String schema) {
    return of(Json.parse(json), Schema.parse(schema));
  }

  Object of(JsonNode value) {
    return of(value, new Schema(Json.object(), Json.object()));
  }

  private Object of(JsonNode value, Schema schema) {
    Schema anything = new Schema(schema.root(), Json.object());
    if (value.isNumber()) {
      return value.decimalValue().stripTrailingZeros();
    } else if (value.isTextual()) {
      return this == PLAIN || schema.isFreeText() ? value : byFormat(value, schema);
    } else if (value.isArray()) {
      Schema each = schema.items().orElse(anything);
      List<Object> items = value.valueStream().map(item -> of(item, each)).toList();
      return this == FORMATTED && keyword(schema, "uniqueItems").booleanValue()
          ? List.of(new HashSet<>(items), items.size())
          : items;
    } else if (!value.isObject()) {
      return value;
    }
    Map<String, Object> object = new HashMap<>();
    for (Map.Entry<String, JsonNode> property : value.properties()) {
      Schema own = schema.property(property.getKey()).orElse(anything);
      Object given = of(property.getValue(), own);
      boolean saysNothing =
          (property.getValue().isNull() && schema.propertyNames().contains(property.getKey()))
              || (own.node().has("default") && given.equals(of(own.node().get("default"), own)));
      if (!saysNothing) {
        object.put(property.getKey(), given);
      }
    }
    return object;
  }

  private static Object byFormat(JsonNode value, Schema schema) {
    String text = value.textValue();
    try {
      return switch (keyword(schema, "format").asText()) {
        case "uuid" -> text.toLowerCase(Locale.ROOT);
        case "date-time" -> Times.parse(text, "OffsetDateTime");
        case "time" -> Times.parse(text, "OffsetTime");
        case "duration" -> Times.parse(text, "Duration");
        default -> value;
      };
    } catch (RuntimeException notOfThatFormat) {
      return value;
    }
  }

  private static JsonNode keyword(Schema schema, String name) {
    return schema.alternatives().stream()
        .map(plain -> plain.node().path(name))
        .filter(node -> !node.isMissingNode())
        .findFirst()
        .orElse(Json.object());
  }
}
