package dev.tenon.provider.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.internal.SchemaTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Rewrites one schema in a {@link SchemaDialect}. */
final class SchemaRewriter {
  private static final Set<String> DROPPED = Set.of("$schema", "$id", "$comment", "title");

  /** These shape a value, so a strict schema without them would forbid what they allow. */
  private static final Set<String> BEYOND_STRICT =
      Set.of(
          "allOf",
          "prefixItems",
          "patternProperties",
          "if",
          "dependentSchemas",
          "x-absent-is-not-null");

  private final SchemaDialect dialect;
  private boolean expressible = true;

  SchemaRewriter(SchemaDialect dialect) {
    this.dialect = dialect;
  }

  Optional<JsonNode> rewriteRoot(JsonNode root) {
    JsonNode rewritten = rewrite(withRootInlined(root));
    return expressible || !dialect.isStrict() ? Optional.of(rewritten) : Optional.empty();
  }

  /** A type that holds itself is a reference at the root, where providers want an object. */
  private static JsonNode withRootInlined(JsonNode root) {
    JsonNode target = SchemaTree.target(root, root);
    return target.isObject() && !target.equals(root)
        ? Nodes.copy(target).setAll(Nodes.copy(root).remove(List.of("$ref")))
        : root;
  }

  private JsonNode rewrite(JsonNode schema) {
    if (!schema.isObject()) {
      expressible = false;
      return schema;
    }
    ObjectNode out = Json.object();
    List<String> notes = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry : schema.properties()) {
      copy(entry.getKey(), entry.getValue(), out, notes);
    }
    if (!notes.isEmpty()) {
      String description = out.path("description").asText() + " (" + String.join(", ", notes) + ")";
      out.put("description", description.strip());
    }
    inferType(out);
    if (dialect.isStrict()) {
      close(out);
    }
    if (out.has("$ref") && out.size() > 1 && dialect != SchemaDialect.GRAMMAR) {
      // No keyword may stand beside a reference, but any may stand beside a union of one.
      out.putArray("anyOf").addObject().set("$ref", out.remove("$ref"));
    }
    return out;
  }

  private void copy(String keyword, JsonNode value, ObjectNode out, List<String> notes) {
    switch (keyword) {
      case "type", "description", "enum", "required", "$ref" -> out.set(keyword, value);
      case "const" -> out.putArray("enum").add(value);
      case "items" -> out.set(keyword, rewrite(value));
      case "additionalProperties" -> out.set(keyword, value.isObject() ? rewrite(value) : value);
      case "anyOf", "oneOf" -> out.set("anyOf", rewriteEach(value));
      case "properties", "$defs", "definitions" -> {
        ObjectNode members = out.putObject(keyword);
        value.forEachEntry((name, member) -> members.set(name, rewrite(member)));
      }
      default -> {
        expressible &= !BEYOND_STRICT.contains(keyword);
        if (keyword.equals("allOf") || keyword.equals("prefixItems")) {
          out.set(keyword, rewriteEach(value));
        } else if (dialect.keeps(keyword, value)) {
          out.set(keyword, value);
        } else if (!DROPPED.contains(keyword)) {
          String words = keyword.equals("default") ? Json.write(value) : Json.display(value);
          notes.add(keyword + ": " + words);
        }
      }
    }
  }

  private ArrayNode rewriteEach(JsonNode schemas) {
    ArrayNode each = Json.array();
    schemas.forEach(schema -> each.add(rewrite(schema)));
    return each;
  }

  private static void inferType(ObjectNode schema) {
    JsonNode values = schema.path("enum");
    if (!schema.has("type")
        && !values.isEmpty()
        && values.valueStream().allMatch(JsonNode::isTextual)) {
      schema.put("type", "string");
    }
  }

  /** Holds a schema to the rules that both strict modes have, and to each one's own. */
  private void close(ObjectNode schema) {
    expressible &= schema.has("type") || schema.has("anyOf") || schema.has("$ref");
    expressible &= !allows(schema, "array") || schema.has("items");
    if (!allows(schema, "object")) {
      return;
    }
    expressible &= !schema.path("additionalProperties").asBoolean(true);
    ObjectNode properties = schema.withObjectProperty("properties");
    Set<String> required = SchemaTree.required(schema);
    if (dialect == SchemaDialect.OPENAI_STRICT) {

      ArrayNode all = schema.putArray("required");
      for (Map.Entry<String, JsonNode> property : properties.properties()) {
        all.add(property.getKey());
        if (!required.contains(property.getKey())
            && property.getValue() instanceof ObjectNode optional) {
          property.setValue(nullable(optional));
        }
      }
    } else {
      // Claude writes properties in this order, and cannot go back to an optional one it passed.

      ObjectNode optional = Json.object().setAll(properties);
      properties.retain(required).setAll(optional.remove(required));
    }
  }

  private static JsonNode nullable(ObjectNode schema) {
    if (allows(schema, "null")
        || schema.path("anyOf").valueStream().anyMatch(s -> allows(s, "null"))) {
      return schema;
    }
    ObjectNode union = schema;
    if (!schema.path("anyOf").isArray() || schema.has("type")) {
      union = Json.object();
      if (schema.has("description")) {
        union.set("description", schema.remove("description"));
      }
      union.putArray("anyOf").add(schema);
    }
    union.withArrayProperty("anyOf").addObject().put("type", "null");
    return union;
  }

  private static boolean allows(JsonNode schema, String type) {
    return SchemaTree.types(schema).contains(type);
  }
}
