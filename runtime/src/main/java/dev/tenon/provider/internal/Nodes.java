package dev.tenon.provider.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolCall;

/** Reads replies, in which any field may be absent, null or of another type. */
public final class Nodes {
  private Nodes() {}

  /** The field's string, or an empty one. */
  public static String text(JsonNode object, String field) {
    JsonNode value = object.path(field);
    return value.isTextual() ? value.textValue() : "";
  }

  /** A call's arguments, whether they came as a string or as a value. */
  public static String arguments(JsonNode value) {
    return value.isMissingNode() || value.isNull() ? "" : Json.display(value);
  }

  /** A call, for which no arguments mean an empty object. */
  public static ToolCall call(String id, String name, String arguments) {
    return ToolCall.of(id, name, arguments.isBlank() ? "{}" : arguments);
  }

  /** The text, unless it is blank, which many servers refuse. */
  public static String orPlaceholder(String text) {
    return text.isBlank() ? "(empty)" : text;
  }

  /** A shallow copy, for changing a field of provider data. */
  public static ObjectNode copy(JsonNode object) {
    ObjectNode copy = Json.object();
    object.properties().forEach(field -> copy.set(field.getKey(), field.getValue()));
    return copy;
  }
}
