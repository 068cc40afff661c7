package dev.tenon.provider.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the pieces of Chat Completions tool calls by call. Neither an index nor an id can be relied
 * on: each may be missing, the same for all calls, or new in every piece.
 */
public final class CallPieces {
  private static final Set<String> KNOWN = Set.of("index", "id", "type", "function", "custom");
  private static final int NO_INDEX = -1;

  /** The calls, and for each the fields that only its server understands, such as a signature. */
  public record Joined(List<ToolCall> calls, List<ObjectNode> otherFields) {}

  private record Piece(int index, String id, String name, String arguments) {}

  private static final class Draft {
    final int index;
    final int chunk;
    String id = "";
    String name = "";
    int timesNamed;
    final StringBuilder arguments = new StringBuilder();
    final ObjectNode otherFields = Json.object();

    Draft(int index, int chunk) {
      this.index = index;
      this.chunk = chunk;
    }

    boolean isWhole() {
      return Json.tryParse(arguments.toString()).isPresent();
    }

    ToolCall call() {
      return Calls.of(id, name, arguments.toString());
    }
  }

  private final List<Draft> drafts = new ArrayList<>();
  private int chunk;

  /** Takes a whole reply's choice, or that of a stream's next chunk. */
  public void add(JsonNode choice, boolean whole) {
    chunk++;
    boolean ending = !Nodes.text(choice, "finish_reason").isEmpty();
    for (JsonNode json : choice.path(whole ? "message" : "delta").path("tool_calls")) {
      Piece piece =
          new Piece(
              json.path("index").asInt(NO_INDEX),
              Nodes.text(json, "id"),
              Nodes.text(json.path("function"), "name"),
              Calls.arguments(json.path("function").path("arguments")));
      if (!whole && restates(piece, ending)) {
        continue;
      }
      Draft draft = whole ? null : continued(piece);
      if (draft == null) {
        draft = new Draft(piece.index(), chunk);
        drafts.add(draft);
      }
      draft.id = draft.id.isEmpty() ? piece.id() : draft.id;
      draft.name = piece.name().startsWith(draft.name) ? piece.name() : draft.name + piece.name();
      draft.timesNamed += piece.name().isEmpty() ? 0 : 1;
      draft.arguments.append(piece.arguments());
      for (Map.Entry<String, JsonNode> field : json.properties()) {
        if (!KNOWN.contains(field.getKey()) && !field.getValue().isNull()) {
          draft.otherFields.set(field.getKey(), field.getValue());
        }
      }
    }
  }

  /** The calls, once there are no more pieces. */
  public Joined joined() {
    Joined joined = new Joined(new ArrayList<>(), new ArrayList<>());
    for (Draft draft : drafts) {
      if (!draft.name.isEmpty() || !draft.arguments.isEmpty()) {
        Calls.addOnce(joined.calls(), draft.call(), draft.timesNamed);
      }
      while (joined.otherFields().size() < joined.calls().size()) {
        joined.otherFields().add(draft.otherFields);
      }
    }
    return joined;
  }

  /** Whether this is an earlier chunk's call again, where ids cannot show that. */
  private boolean restates(Piece piece, boolean ending) {
    if (piece.name().isEmpty() || !piece.arguments().endsWith("}")) {
      return false;
    }
    ToolCall call = Calls.of("", piece.name(), piece.arguments());
    return drafts.stream()
        .filter(old -> old.chunk < chunk && (piece.id().isEmpty() || old.id.isEmpty()))
        .filter(
            old ->
                (piece.index() == NO_INDEX || old.index == NO_INDEX)
                    ? ending || !old.id.isEmpty()
                    : piece.index() == old.index)
        .anyMatch(old -> Calls.askTheSame(old.call(), call));
  }

  /** The call that the piece is more of, or null if it begins one. */
  private @Nullable Draft continued(Piece piece) {
    Predicate<Draft> atIndex = old -> piece.index() == NO_INDEX || piece.index() == old.index;
    Predicate<Draft> hasId = old -> !piece.id().isEmpty() && piece.id().equals(old.id);
    Draft open = last(atIndex.and(hasId));
    open = open != null ? open : last(atIndex);
    if (open != null) {
      return beginsAnother(piece, open) ? null : open;
    }
    if (!piece.name().isEmpty()) {
      return null;
    }
    return last(piece.id().isEmpty() ? old -> true : hasId);
  }

  private boolean beginsAnother(Piece piece, Draft open) {
    boolean otherId = !piece.id().isEmpty() && !open.id.isEmpty() && !piece.id().equals(open.id);
    if (piece.name().isEmpty() || open.name.isEmpty()) {
      return otherId && piece.arguments().isEmpty() && !open.name.isEmpty() && open.isWhole();
    }
    if (!piece.name().equals(open.name)) {
      boolean restOfName = piece.id().isEmpty() && !open.id.isEmpty() && open.arguments.isEmpty();
      return !restOfName;
    }
    if (otherId) {
      return piece.arguments().isEmpty() || piece.arguments().strip().startsWith("{");
    }
    boolean unmarked = piece.index() == NO_INDEX || open.chunk == chunk;
    return unmarked
        && piece.id().isEmpty()
        && open.id.isEmpty()
        && piece.arguments().startsWith("{")
        && open.isWhole();
  }

  private @Nullable Draft last(Predicate<Draft> test) {
    for (int i = drafts.size() - 1; i >= 0; i--) {
      if (test.test(drafts.get(i))) {
        return drafts.get(i);
      }
    }
    return null;
  }
}
