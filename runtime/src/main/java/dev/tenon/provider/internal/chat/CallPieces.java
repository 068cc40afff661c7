package dev.tenon.provider.internal.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.provider.internal.Nodes;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Joins the pieces of a message's tool calls. */
final class CallPieces {
  private static final Set<String> KNOWN = Set.of("index", "id", "type", "function", "custom");

  private static final class Draft {
    String id = "";
    String name = "";
    final StringBuilder arguments = new StringBuilder();
    final ObjectNode otherFields = Json.object();
  }

  private final List<Draft> drafts = new ArrayList<>();
  private final Map<Integer, Draft> byIndex = new HashMap<>();

  void add(JsonNode piece, boolean whole) {
    String id = Nodes.text(piece, "id");
    String name = Nodes.text(piece.path("function"), "name");
    String arguments = Nodes.arguments(piece.path("function").path("arguments"));
    int index = piece.path("index").asInt();
    Draft draft = byIndex.get(index);
    if (whole || draft == null || beginsAnother(draft, id, name, arguments)) {
      draft = new Draft();
      drafts.add(draft);
      byIndex.put(index, draft);
    }
    draft.id = draft.id.isEmpty() ? id : draft.id;
    draft.name = draft.name.isEmpty() ? name : draft.name;
    draft.arguments.append(arguments);
    for (Map.Entry<String, JsonNode> field : piece.properties()) {
      if (!KNOWN.contains(field.getKey()) && !field.getValue().isNull()) {
        draft.otherFields.set(field.getKey(), field.getValue());
      }
    }
  }

  /** Some servers give every call the same index, or none. */
  private static boolean beginsAnother(Draft open, String id, String name, String arguments) {
    if (name.isEmpty() || open.name.isEmpty()) {
      return false;
    }
    return !name.equals(open.name)
        || (!id.isEmpty() && !open.id.isEmpty() && !id.equals(open.id))
        || (arguments.startsWith("{") && Json.tryParse(open.arguments.toString()).isPresent());
  }

  List<ToolCall> calls() {
    return drafts.stream()
        .map(draft -> Nodes.call(draft.id, draft.name, draft.arguments.toString()))
        .toList();
  }

  /** For each call, the fields that only its server understands, such as a signature. */
  List<ObjectNode> otherFields() {
    return drafts.stream().map(draft -> draft.otherFields).toList();
  }
}
