package dev.tenon.provider.internal.peer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import java.util.Map;
import java.util.Set;

/** Writes a schema's definitions where they are used, since some clients drop {@code $defs}. */
public final class Inliner {
  private static final Set<String> BY_NAME = Set.of("properties", "patternProperties");
  private static final Set<String> DATA = Set.of("enum", "const", "default", "examples");
  private static final int DEEPEST = 64;
  private static final int MOST_NODES = 5000;

  private final JsonNode root;
  private int nodes;
  private boolean endless;

  private Inliner(JsonNode root) {
    this.root = root;
  }

  /** The schema with no references, or as it is if it recurses or would grow too large. */
  public static JsonNode inline(JsonNode schema) {
    if (!schema.has("$defs")) {
      return schema;
    }
    Inliner inliner = new Inliner(schema);
    JsonNode inlined = inliner.copy(schema, 0);
    return inliner.endless ? schema : inlined;
  }

  private JsonNode copy(JsonNode schema, int depth) {
    endless |= depth > DEEPEST || ++nodes > MOST_NODES;
    if (endless || !schema.isContainerNode()) {
      return schema;
    } else if (schema.isArray()) {
      ArrayNode each = Json.array();
      schema.forEach(item -> each.add(copy(item, depth + 1)));
      return each;
    }
    ObjectNode copy = Json.object();
    if (schema.has("$ref")) {
      String reference = schema.path("$ref").asText();
      if (reference.startsWith("#/")
          && copy(root.at(reference.substring(1)), depth + 1) instanceof ObjectNode target) {
        copy.setAll(target);
      } else {
        endless = true;
      }
    }
    for (Map.Entry<String, JsonNode> entry : schema.properties()) {
      String keyword = entry.getKey();
      JsonNode value = entry.getValue();
      if (BY_NAME.contains(keyword)) {
        ObjectNode members = copy.withObjectProperty(keyword);
        value
            .properties()
            .forEach(one -> members.set(one.getKey(), copy(one.getValue(), depth + 1)));
      } else if (!keyword.equals("$ref") && !keyword.equals("$defs")) {
        copy.set(keyword, DATA.contains(keyword) ? value : copy(value, depth + 1));
      }
    }
    return copy;
  }
}
