package dev.tenon.provider.spi;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.SchemaTree;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the strict modes count in schemas, to hold them to their limits. */
final class SchemaSize {
  private int depth;
  private int properties;
  private int optionals;
  private int unions;
  private int enumValues;
  private long characters;
  private boolean hasHugeEnum;
  private boolean recursive;

  /** Counts one more schema. */
  SchemaSize add(JsonNode root) {
    // A pointer's depth is null while it is being followed, as the root's is from the start.
    Map<String, @Nullable Integer> depths = new HashMap<>();
    depths.put("", null);
    depth = Math.max(depth, visit(root, root, depths));
    return this;
  }

  /** Anthropic's limits are on all the strict schemas of a request. */
  boolean fitsAnthropic() {
    return !recursive && optionals <= 24 && unions <= 16;
  }

  boolean fitsOpenAi() {
    return depth <= 10
        && properties <= 5000
        && enumValues <= 1000
        && characters <= 120_000
        && !hasHugeEnum;
  }

  /** Counts a schema, and gives the levels of objects in it. */
  private int visit(JsonNode schema, JsonNode root, Map<String, @Nullable Integer> depths) {
    if (!schema.isObject()) {
      return 0;
    }
    countEnum(schema.path("enum"));
    int deepest = Math.max(visit(schema.path("items"), root, depths), follow(schema, root, depths));
    for (JsonNode option : schema.path("anyOf")) {
      deepest = Math.max(deepest, visit(option, root, depths));
    }
    Set<String> required = SchemaTree.required(schema);
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      JsonNode value = property.getValue();
      properties++;
      characters += property.getKey().length();
      optionals += required.contains(property.getKey()) ? 0 : 1;
      unions += value.has("anyOf") || value.path("type").isArray() ? 1 : 0;
      deepest = Math.max(deepest, 1 + visit(value, root, depths));
    }
    return deepest;
  }

  private int follow(JsonNode schema, JsonNode root, Map<String, @Nullable Integer> depths) {
    String pointer = SchemaTree.pointer(schema).orElse(null);
    if (pointer == null) {
      return 0;
    }
    if (!depths.containsKey(pointer)) {
      depths.put(pointer, null);
      depths.put(pointer, visit(SchemaTree.target(root, schema), root, depths));
    }
    Integer levels = depths.get(pointer);
    recursive |= levels == null;
    return requireNonNullElse(levels, 0);
  }

  private void countEnum(JsonNode values) {
    long length = values.valueStream().mapToLong(value -> value.asText().length()).sum();
    enumValues += values.size();
    characters += length;
    hasHugeEnum |= values.size() > 250 && length > 15_000;
  }
}
