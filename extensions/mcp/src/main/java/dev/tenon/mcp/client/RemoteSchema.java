package dev.tenon.mcp.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaTree;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Brings a server's schema, of whatever draft, into the form of Tenon's own, which loops and
 * providers rely on. What cannot be kept is loosened, since the server checks each call too.
 */
final class RemoteSchema {
  private static final int DEEPEST = 100;
  private static final int MOST_PARTS = 5000;
  private static final Set<String> DROPPED =
      Set.of("$schema", "$id", "id", "$anchor", "$comment", "$defs", "definitions", "title");

  private final JsonNode root;
  private final ObjectNode defs = Json.object();
  private final Map<String, String> defNames = new HashMap<>();
  private int parts;

  private RemoteSchema(JsonNode root) {
    this.root = root;
  }

  /** The schema of arguments: a plain object at the root, where providers refuse anything else. */
  static ObjectNode ofInput(JsonNode schema) {
    RemoteSchema remote = new RemoteSchema(schema);
    ObjectNode object = remote.copy(schema, 0);
    remote.flatten(object, 0);
    List.of("not", "if", "then", "else", "enum", "const", "nullable").forEach(object::remove);
    object.put("type", "object").withObjectProperty("properties");
    return remote.withDefs(object);
  }

  /** The schema of a value, which may lie inside the root that its references start from. */
  static ObjectNode ofOutput(JsonNode root, JsonNode schema) {
    RemoteSchema remote = new RemoteSchema(root);
    return remote.withDefs(remote.copy(schema, 0));
  }

  private ObjectNode withDefs(ObjectNode schema) {
    return defs.isEmpty() ? schema : schema.set("$defs", defs);
  }

  private ObjectNode copy(JsonNode schema, int depth) {
    count(depth);
    ObjectNode out = Json.object();
    for (Map.Entry<String, JsonNode> keyword : schema.properties()) {
      if (keyword.getKey().equals("$ref")) {
        SchemaTree.pointer(schema).ifPresent(pointer -> refer(pointer, out, depth + 1));
      } else {
        copyKeyword(keyword.getKey(), keyword.getValue(), out, depth + 1);
      }
    }
    // Older drafts allow nothing beside a reference, so writers wrap one in an allOf.
    if (out.path("allOf").size() == 1) {
      out.remove("allOf")
          .get(0)
          .properties()
          .forEach(it -> out.putIfAbsent(it.getKey(), it.getValue()));
    }
    moveFlagToBound(out, "exclusiveMinimum", "minimum");
    moveFlagToBound(out, "exclusiveMaximum", "maximum");
    if (SchemaTree.types(out).contains("array") && !out.has("items")) {
      out.putObject("items");
    }
    return out;
  }

  private void copyKeyword(String keyword, JsonNode value, ObjectNode out, int depth) {
    switch (keyword) {
      case "properties", "patternProperties", "dependentSchemas" -> {
        ObjectNode members = out.putObject(keyword);
        value.properties().forEach(it -> members.set(it.getKey(), copy(it.getValue(), depth)));
      }
      case "anyOf", "oneOf", "allOf", "prefixItems" -> copyEach(keyword, value, out, depth);
      case "items" -> {
        if (value.isArray()) {
          copyEach("prefixItems", value, out, depth);
        } else {
          out.set(keyword, copy(value, depth));
        }
      }
      case "additionalProperties",
          "additionalItems",
          "unevaluatedProperties",
          "unevaluatedItems",
          "propertyNames",
          "contains",
          "not",
          "if",
          "then",
          "else" ->
          out.set(keyword, value.isBoolean() ? value : copy(value, depth));
      case "required", "enum" -> {
        if (value.isArray() && !value.isEmpty()) {
          out.set(keyword, value.deepCopy());
        }
      }
      case "description" -> {
        if (value.isTextual()) {
          out.set(keyword, value);
        }
      }
      default -> {
        // OpenAPI's discriminator holds references, and x- keywords are not meant for a model.
        if (!DROPPED.contains(keyword) && !keyword.matches("x-.*|discriminator")) {
          out.set(keyword, value);
        }
      }
    }
  }

  private void copyEach(String keyword, JsonNode schemas, ObjectNode out, int depth) {
    if (schemas.isArray() && !schemas.isEmpty()) {
      ArrayNode copies = out.putArray(keyword);
      schemas.forEach(schema -> copies.add(copy(schema, depth)));
    }
  }

  /** Any target becomes one of the root's definitions. One outside the schema is never fetched. */
  private void refer(String pointer, ObjectNode out, int depth) {
    if (!root.at(pointer).isObject()) {
      return;
    }
    String name = defNames.get(pointer);
    if (name == null) {
      name = pointer.substring(pointer.lastIndexOf('/') + 1).replaceAll("\\W", "_");
      while (name.isEmpty() || defs.has(name)) {
        name += "_" + defs.size();
      }
      defNames.put(pointer, name);
      defs.putObject(name).setAll(copy(root.at(pointer), depth));
    }
    out.put("$ref", SchemaTree.referenceTo(name));
  }

  /** Takes the properties of references and combinations into the object itself. */
  private void flatten(ObjectNode object, int depth) {
    count(depth);
    if (object.has("$ref")) {
      String name = SchemaTree.definitionName(object).orElseThrow();
      object.remove("$ref");
      absorb(object, defs.get(name), /* always= */ true, depth);
    }
    for (String keyword : List.of("allOf", "anyOf", "oneOf")) {
      JsonNode members = object.path(keyword);
      object.remove(keyword);
      members.forEach(member -> absorb(object, member, keyword.equals("allOf"), depth));
    }
  }

  private void absorb(ObjectNode object, JsonNode member, boolean always, int depth) {
    ObjectNode part = member.deepCopy();
    flatten(part, depth + 1);
    ObjectNode properties = object.withObjectProperty("properties");
    for (Map.Entry<String, JsonNode> property : part.path("properties").properties()) {
      JsonNode earlier = properties.putIfAbsent(property.getKey(), property.getValue());
      if (earlier != null && !always && !earlier.equals(property.getValue())) {
        Set<JsonNode> choices = new LinkedHashSet<>();
        (earlier.size() == 1 && earlier.has("anyOf") ? earlier.get("anyOf") : List.of(earlier))
            .forEach(choices::add);
        choices.add(property.getValue());
        properties.putObject(property.getKey()).putArray("anyOf").addAll(choices);
      }
    }
    if (always && part.has("required")) {
      Set<JsonNode> required = new LinkedHashSet<>();
      object.path("required").forEach(required::add);
      part.get("required").forEach(required::add);
      object.putArray("required").addAll(required);
    }
  }

  private void count(int depth) {
    if (depth > DEEPEST || ++parts > MOST_PARTS) {
      throw new IllegalArgumentException(
          "its schema is over " + DEEPEST + " deep, or has over " + MOST_PARTS + " parts");
    }
  }

  /** Draft 4 has a flag beside the bound, where later drafts have the bound itself. */
  private static void moveFlagToBound(ObjectNode schema, String exclusive, String inclusive) {
    if (schema.path(exclusive).isBoolean()
        && schema.remove(exclusive).booleanValue()
        && schema.has(inclusive)) {
      schema.set(exclusive, schema.remove(inclusive));
    }
  }
}
