package dev.tenon.tool.json;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Foreign;
import dev.tenon.internal.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The schemas of protobuf's JSON mapping. Only a message's descriptor has its JSON names and exact
 * types, so they are written when a toolset loads.
 */
public final class MessageSchemas {
  /** Messages are spelt out in place. Past this many fields, a nested one is just an object. */
  private static final int MOST_FIELDS = 1000;

  private final boolean isInput;
  private final Set<Object> open = new HashSet<>();
  private int fields;

  private MessageSchemas(boolean isInput) {
    this.isInput = isInput;
  }

  /** The schema of a message, given an empty one. */
  public static String schema(Object empty, boolean isInput) {
    return Json.write(new MessageSchemas(isInput).message(descriptorOf(empty)));
  }

  /** The {@code properties} of that schema. */
  public static String properties(Object empty, boolean isInput) {
    return Json.write(new MessageSchemas(isInput).properties(descriptorOf(empty)));
  }

  /** Whether the mapping has a form of its own for this message, as it has for a timestamp. */
  static boolean isWellKnown(Object message) {
    return new MessageSchemas(true).wellKnown(descriptorOf(message)).isPresent();
  }

  private ObjectNode message(Object type) {
    return wellKnown(type).orElseGet(() -> object(type));
  }

  private ObjectNode object(Object type) {
    ObjectNode schema = typed("object");
    if (fields < MOST_FIELDS && !open.contains(type)) {
      schema.set("properties", properties(type));
      if (isInput) {
        schema.put("additionalProperties", false);
      }
    }
    return schema;
  }

  private ObjectNode properties(Object type) {
    ObjectNode properties = Json.object();
    open.add(type);
    for (Object field : fieldsOf(type)) {
      fields++;
      properties.set(Foreign.get(field, "getJsonName"), field(field));
    }
    open.remove(type);
    return properties;
  }

  private ObjectNode field(Object field) {
    if (Foreign.<Boolean>get(field, "isMapField")) {
      Object value = fieldsOf(Foreign.get(field, "getMessageType")).get(1);
      return typed("object").set("additionalProperties", single(value));
    }
    return Foreign.<Boolean>get(field, "isRepeated")
        ? typed("array").set("items", single(field))
        : single(field);
  }

  private ObjectNode single(Object field) {
    return switch (Foreign.get(field, "getJavaType").toString()) {
      case "INT" -> typed("integer");
      case "LONG" -> isInput ? either(typed("integer"), digits()) : digits();
      case "FLOAT", "DOUBLE" ->
          isInput
              ? typed("number")
              : either(typed("number"), names(List.of("NaN", "Infinity", "-Infinity")));
      case "BOOLEAN" -> typed("boolean");
      case "STRING" -> typed("string");
      case "BYTE_STRING" -> typed("string").put("contentEncoding", "base64");
      case "ENUM" -> enumeration(Foreign.get(field, "getEnumType"));
      default -> message(Foreign.get(field, "getMessageType"));
    };
  }

  /** A constant that is newer than the program is written as its number. */
  private ObjectNode enumeration(Object type) {
    if (nameOf(type).equals("google.protobuf.NullValue")) {
      return typed("null");
    }
    List<?> values = Foreign.get(type, "getValues");
    ObjectNode names =
        names(values.stream().map(value -> Foreign.<String>get(value, "getName")).toList());
    return isInput ? names : either(names, typed("integer"));
  }

  private Optional<ObjectNode> wellKnown(Object type) {
    String name = nameOf(type);
    return Optional.ofNullable(
        switch (name) {
          case "google.protobuf.Timestamp" -> typed("string").put("format", "date-time");
          case "google.protobuf.Duration" ->
              typed("string").put("description", "seconds, such as 1.5s");
          case "google.protobuf.FieldMask" ->
              typed("string").put("description", "field names, with commas between");
          case "google.protobuf.Struct", "google.protobuf.Any" -> typed("object");
          case "google.protobuf.ListValue" -> typed("array");
          case "google.protobuf.Value" -> Json.object();
          default ->
              name.matches("google\\.protobuf\\.(Double|Float|U?Int(32|64)|Bool|String|Bytes)Value")
                  ? single(fieldsOf(type).get(0))
                  : null;
        });
  }

  private static Object descriptorOf(Object message) {
    return Foreign.get(message, "getDescriptorForType");
  }

  private static String nameOf(Object type) {
    return Foreign.get(type, "getFullName");
  }

  private static List<?> fieldsOf(Object type) {
    return Foreign.get(type, "getFields");
  }

  private static ObjectNode typed(String type) {
    return Json.object().put("type", type);
  }

  private static ObjectNode digits() {
    return typed("string").put("pattern", "^-?[0-9]+$");
  }

  private static ObjectNode names(List<String> names) {
    ObjectNode schema = typed("string");
    ArrayNode constants = schema.putArray("enum");
    names.forEach(constants::add);
    return schema;
  }

  private static ObjectNode either(ObjectNode one, ObjectNode other) {
    return Json.object().set("anyOf", Json.array().add(one).add(other));
  }
}
