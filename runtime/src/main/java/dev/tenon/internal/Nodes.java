package dev.tenon.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Reads a server's JSON, in which any field may be absent, null or of another type. */
public final class Nodes {
  private Nodes() {}

  /** The field's string, or an empty one. */
  public static String text(JsonNode object, String field) {
    JsonNode value = object.path(field);
    return value.isTextual() ? value.textValue() : "";
  }

  /** Whether the object's {@code type} is this. */
  public static boolean is(JsonNode object, String type) {
    return text(object, "type").equals(type);
  }

  /** A shallow copy, for changing a field. */
  public static ObjectNode copy(JsonNode object) {
    return object instanceof ObjectNode fields ? Json.object().setAll(fields) : Json.object();
  }
}
