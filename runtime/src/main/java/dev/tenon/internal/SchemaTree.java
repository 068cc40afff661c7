package dev.tenon.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** How a JSON Schema is put together: where its inner schemas lie, and where a reference leads. */
public final class SchemaTree {
  private static final String DEFINITIONS = "#/$defs/";

  /** Keywords that hold schemas under names, which are therefore no keywords. */
  private static final Set<String> BY_NAME =
      Set.of("properties", "patternProperties", "$defs", "definitions", "dependentSchemas");

  /** Keywords that hold values, which may only look like schemas. */
  private static final Set<String> DATA = Set.of("enum", "const", "default", "examples");

  private SchemaTree() {}

  /** The JSON Pointer of the schema's {@code $ref}, if it has one into its own document. */
  public static Optional<String> pointer(JsonNode schema) {
    String reference = schema.path("$ref").asText();
    if (!reference.equals("#") && !reference.startsWith("#/")) {
      return Optional.empty();
    }
    // Unlike a form, a fragment keeps a plus. So does a percent sign that begins no escape.
    String escaped = reference.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
    return Optional.of(URLDecoder.decode(escaped.substring(1), StandardCharsets.UTF_8));
  }

  /** What the schema's {@code $ref} leads to, or a missing node. Nothing is ever fetched. */
  public static JsonNode target(JsonNode root, JsonNode schema) {
    return pointer(schema).map(root::at).orElse(MissingNode.getInstance());
  }

  /** The {@code $ref} that leads to the root's definition of this name. */
  public static String referenceTo(String definition) {
    return DEFINITIONS + definition;
  }

  /** The name, among the root's {@code $defs}, that the schema's {@code $ref} gives. */
  public static Optional<String> definitionName(JsonNode schema) {
    return Optional.of(schema.path("$ref").asText())
        .filter(reference -> reference.startsWith(DEFINITIONS))
        .map(reference -> reference.substring(DEFINITIONS.length()));
  }

  /** The members of its {@code anyOf} or {@code oneOf}, or a missing node. */
  public static JsonNode union(JsonNode schema) {
    return schema.path(schema.has("anyOf") ? "anyOf" : "oneOf");
  }

  /** The types that its own {@code type} names, in order. */
  public static Set<String> types(JsonNode schema) {
    JsonNode type = schema.path("type");
    return type.isValueNode() ? Set.of(type.asText()) : texts(type);
  }

  /** The properties that its own {@code required} names, in order. */
  public static Set<String> required(JsonNode schema) {
    return texts(schema.path("required"));
  }

  /** Visits the schema and then each one in it, which the visitor may change. Follows no ref. */
  public static void visit(JsonNode schema, Consumer<ObjectNode> visitor) {
    if (!(schema instanceof ObjectNode object)) {
      schema.forEach(item -> visit(item, visitor));
      return;
    }
    visitor.accept(object);
    for (Map.Entry<String, JsonNode> keyword : object.properties()) {
      if (BY_NAME.contains(keyword.getKey())) {
        keyword.getValue().forEach(member -> visit(member, visitor));
      } else if (!DATA.contains(keyword.getKey())) {
        visit(keyword.getValue(), visitor);
      }
    }
  }

  /** A copy with the same keywords in order, and each schema directly in it changed as given. */
  public static ObjectNode map(JsonNode schema, UnaryOperator<JsonNode> change) {
    ObjectNode copy = Json.object();
    for (Map.Entry<String, JsonNode> keyword : schema.properties()) {
      copy.set(keyword.getKey(), map(keyword.getKey(), keyword.getValue(), change));
    }
    return copy;
  }

  /** A keyword's value with the schemas directly in it changed. True and false stay as they are. */
  private static JsonNode map(String keyword, JsonNode value, UnaryOperator<JsonNode> change) {
    UnaryOperator<JsonNode> ifSchema = node -> node.isObject() ? change.apply(node) : node;
    if (DATA.contains(keyword)) {
      return value;
    } else if (value.isArray()) {
      ArrayNode each = Json.array();
      value.forEach(item -> each.add(ifSchema.apply(item)));
      return each;
    } else if (BY_NAME.contains(keyword)) {
      ObjectNode members = Json.object();
      value.properties().forEach(one -> members.set(one.getKey(), ifSchema.apply(one.getValue())));
      return members;
    }
    return ifSchema.apply(value);
  }

  private static Set<String> texts(JsonNode array) {
    Set<String> texts = new LinkedHashSet<>();
    array.forEach(item -> texts.add(item.asText()));
    return texts;
  }
}
