package dev.tenon.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.tool.ToolSpec;
import java.util.Collection;
import java.util.List;

/** Puts tools' schemas inside a larger one, moving their {@code $defs} to its root. */
public final class SchemaDefs {
  private static final String PREFIX = "#/$defs/";

  private final ObjectNode defs = Json.object();
  private int embedded;

  /** The tool's input schema, with references that resolve in the larger schema. */
  public ObjectNode embed(ToolSpec tool) {
    ObjectNode schema = (ObjectNode) Json.parse(tool.inputSchema());
    String mark = "t" + embedded++ + "_";
    rename(schema, mark);
    JsonNode own = requireNonNullElse(schema.remove("$defs"), Json.object());
    own.properties().forEach(def -> defs.set(mark + def.getKey(), def.getValue()));
    return schema;
  }

  /** The definitions gathered so far. */
  public ObjectNode defs() {
    return defs;
  }

  /** The larger schema as text, with the definitions that it needs. */
  public String write(ObjectNode root) {
    return Json.write(defs.isEmpty() ? root : root.set("$defs", defs));
  }

  /** A closed object that requires all of these properties. */
  public static ObjectNode object(ObjectNode properties) {
    ObjectNode schema = type("object").set("properties", properties);
    ArrayNode required = schema.putArray("required");
    properties.fieldNames().forEachRemaining(required::add);
    return schema.put("additionalProperties", false);
  }

  public static ObjectNode type(String name) {
    return Json.object().put("type", name);
  }

  /** One of these strings. */
  public static ObjectNode oneOf(Collection<String> names) {
    ObjectNode schema = type("string");
    names.forEach(schema.putArray("enum")::add);
    return schema;
  }

  public static ObjectNode anyOf(List<? extends JsonNode> schemas) {
    return Json.object().set("anyOf", Json.array().addAll(schemas));
  }

  private static void rename(JsonNode node, String mark) {
    String reference = node.path("$ref").asText();
    if (reference.startsWith(PREFIX)) {
      ((ObjectNode) node).put("$ref", PREFIX + mark + reference.substring(PREFIX.length()));
    } else if (reference.startsWith("#")) {
      ((ObjectNode) node)
          .remove("$ref"); // It would point into the wrong schema, so allow anything.
    }
    node.forEach(child -> rename(child, mark));
  }
}
