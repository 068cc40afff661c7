package dev.tenon.peers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.internal.SchemaTree;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes a schema's definitions where they are used, since some clients drop {@code $defs}. */
public final class Inliner {

  private static final Set<String> BY_NAME = Set.of("properties", "patternProperties");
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
    if (endless || !schema.isObject()) {
      return schema;
    }
    ObjectNode copy = Json.object();
    if (schema.has("$ref")) {
      if (copy(SchemaTree.target(root, schema), depth + 1) instanceof ObjectNode target
          && !endless) {
        copy.setAll(target);
      } else {
        endless = true;
      }
    }
    ObjectNode own = Nodes.copy(schema).remove(List.of("$ref", "$defs"));
    for (Map.Entry<String, JsonNode> keyword :
        SchemaTree.map(own, inner -> copy(inner, depth + 1)).properties()) {
      // Properties beside a reference add to those that it brings.
      if (copy.has(keyword.getKey()) && BY_NAME.contains(keyword.getKey())) {
        copy.withObjectProperty(keyword.getKey()).setAll(Nodes.copy(keyword.getValue()));
      } else {
        copy.set(keyword.getKey(), keyword.getValue());
      }
    }
    return copy;
  }
}
