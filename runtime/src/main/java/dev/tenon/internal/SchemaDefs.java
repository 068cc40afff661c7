package dev.tenon.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Puts tools' schemas inside a larger one, moving their {@code $defs} to its root. */
public final class SchemaDefs {
  private final ObjectNode defs = Json.object();
  private int embedded;

  /** An object's schema, with references that resolve in the larger schema. */
  public ObjectNode embed(String json) {
    ObjectNode schema = (ObjectNode) Json.parse(json);
    String mark = "t" + embedded++ + "_";
    SchemaTree.visit(schema, inner -> rename(inner, mark));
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

  private static void rename(ObjectNode schema, String mark) {
    Optional<String> definition = SchemaTree.definitionName(schema);
    if (definition.isPresent()) {
      schema.put("$ref", SchemaTree.referenceTo(mark + definition.get()));
    } else if (schema.path("$ref").asText().startsWith("#")) {
      schema.remove("$ref"); // It would point into the wrong schema, so allow anything.
    }
  }
}
