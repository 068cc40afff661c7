package dev.tenon.provider.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What the strict modes count in a schema, to hold it to their limits. */
public final class SchemaSize {
  /** Anthropic's limit on optional properties, over all the strict schemas of a request. */
  public static final int MOST_OPTIONALS = 24;

  /** Anthropic's limit on properties with a union type, likewise. */
  public static final int MOST_UNIONS = 16;

  private final JsonNode root;
  private final Set<String> entered = new HashSet<>();
  private final Map<String, Integer> depths = new HashMap<>();
  private int depth;
  private int properties;
  private int optionals;
  private int unions;
  private int enumValues;
  private long characters;
  private boolean hasHugeEnum;
  private boolean recursive;

  private SchemaSize(JsonNode root) {
    this.root = root;
  }

  public static SchemaSize of(JsonNode schema) {
    SchemaSize size = new SchemaSize(schema);
    size.depth = size.visit(schema);
    return size;
  }

  public int optionals() {
    return optionals;
  }

  public int unions() {
    return unions;
  }

  boolean recursive() {
    return recursive;
  }

  boolean fitsOpenAi() {
    return depth <= 10
        && properties <= 5000
        && enumValues <= 1000
        && characters <= 120_000
        && !hasHugeEnum;
  }

  /** What a local reference points to, or a missing node. */
  static JsonNode target(JsonNode root, String reference) {
    return reference.startsWith("#/") ? root.at(reference.substring(1)) : MissingNode.getInstance();
  }

  static Set<String> required(JsonNode object) {
    Set<String> names = new HashSet<>();
    object.path("required").forEach(name -> names.add(name.asText()));
    return names;
  }

  /** Counts a schema, and gives the levels of objects in it. */
  private int visit(JsonNode schema) {
    if (!schema.isObject()) {
      return 0;
    }
    countEnum(schema.path("enum"));
    int deepest = Math.max(visit(schema.path("items")), follow(schema.path("$ref").asText()));
    for (JsonNode option : schema.path("anyOf")) {
      deepest = Math.max(deepest, visit(option));
    }
    Set<String> required = required(schema);
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      JsonNode value = property.getValue();
      properties++;
      characters += property.getKey().length();
      optionals += required.contains(property.getKey()) ? 0 : 1;
      unions += value.has("anyOf") || value.path("type").isArray() ? 1 : 0;
      deepest = Math.max(deepest, 1 + visit(value));
    }
    return deepest;
  }

  private int follow(String reference) {
    if (reference.isEmpty()) {
      return 0;
    }
    if (!reference.equals("#") && entered.add(reference)) {
      depths.put(reference, visit(target(root, reference)));
    }
    recursive |= !depths.containsKey(reference);
    return depths.getOrDefault(reference, 0);
  }

  private void countEnum(JsonNode values) {
    long length = values.valueStream().mapToLong(value -> value.asText().length()).sum();
    enumValues += values.size();
    characters += length;
    hasHugeEnum |= values.size() > 250 && length > 15_000;
  }
}
