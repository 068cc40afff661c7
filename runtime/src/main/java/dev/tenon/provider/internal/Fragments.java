package dev.tenon.provider.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Nodes;
import java.util.LinkedHashMap;
import java.util.Map;

/** An object that arrives in pieces, some of whose strings grow with each. */
public final class Fragments {
  private final ObjectNode fields;
  private final Map<String, StringBuilder> growing = new LinkedHashMap<>();

  public Fragments(JsonNode start) {
    this.fields = Nodes.copy(start);
  }

  /** A field that does not grow. */
  public JsonNode get(String field) {
    return fields.path(field);
  }

  public void set(String field, JsonNode value) {
    fields.set(field, value);
  }

  public void append(String field, String piece) {
    if (!piece.isEmpty()) {
      growing.computeIfAbsent(field, f -> new StringBuilder(Nodes.text(fields, f))).append(piece);
    }
  }

  /** The object as it stands. */
  public ObjectNode joined() {
    ObjectNode whole = Nodes.copy(fields);
    growing.forEach((field, text) -> whole.put(field, text.toString()));
    return whole;
  }
}
