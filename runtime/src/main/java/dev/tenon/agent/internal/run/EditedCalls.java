package dev.tenon.agent.internal.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Edit;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The calls of one run that a person approved with other arguments. */
final class EditedCalls {
  private final Scope scope;
  private final Replay.Calls journal;
  private final Map<String, ToolCall> inThisAttempt = new ConcurrentHashMap<>();

  // The values that have been replaced since the model last spoke. Only the loop's thread.
  private final List<Pattern> replaced = new ArrayList<>();

  EditedCalls(Scope scope) {
    this.scope = scope;
    this.journal = scope.replay().calls();
  }

  /** The edits in the whole run, from this attempt and those before. */
  static List<Replay.Change> allIn(Scope scope) {
    return Stream.concat(scope.replay().calls().changes().stream(), scope.changes().stream())
        .toList();
  }

  /** The call that stands in for the one that the loop made at this step, if any does. */
  Optional<ToolCall> of(String path, ToolCall asked) {
    return Optional.ofNullable(inThisAttempt.get(path)).or(() -> journal.edited(path, asked));
  }

  /** The exact call that a person approved for this step. */
  Optional<ToolCall> approved(String path) {
    return Optional.ofNullable(inThisAttempt.get(path))
        .or(() -> journal.approved(path))
        .map(call -> ToolCall.of(call.name(), call.arguments()));
  }

  /** Takes an edit that was made while the run waited on the spot. */
  void add(String path, ToolCall call, Edit edit) {
    ToolCall edited = ToolCall.of(call.id(), call.name(), edit.arguments());
    inThisAttempt.put(path, edited);
    scope.changes().add(new Replay.Change(path, call, edited));
    journal.edit(path, edit);
  }

  /** The loop has seen an edited call end. */
  void seen(ToolCall asked, ToolCall edited) {
    replacedIn(asked, edited).forEach(replaced::add);
  }

  /**
   * A guardrail has rewritten a call. A value that it only added to, as a signature does, stands.
   */
  void rewritten(ToolCall asked, ToolCall passed) {
    replacedIn(asked, passed).filter(old -> !names(passed, old)).forEach(replaced::add);
  }

  /** The loop has seen an agent end at this step. Gives the edited calls within it. */
  List<ToolCall> seenWithin(String path) {
    List<Replay.Change> within =
        allIn(scope).stream().filter(change -> change.path().startsWith(path + "/")).toList();
    within.forEach(change -> seen(change.asked(), change.edited()));
    return within.stream().map(Replay.Change::edited).toList();
  }

  /** The model is about to be told of the edits. */
  void beginRound() {
    replaced.clear();
  }

  /** An effect that was chosen before an edit, and still names a replaced value, needs approval. */
  ToolSpec applyTo(ToolSpec tool, ToolCall call) {
    boolean stale =
        !replaced.isEmpty()
            && Effects.hasOwn(tool)
            && replaced.stream().anyMatch(old -> names(call, old));
    return stale ? tool.toBuilder().requiresApproval(true).build() : tool;
  }

  private static Stream<Pattern> replacedIn(ToolCall asked, ToolCall changed) {
    List<String> kept = valuesOf(changed);
    return valuesOf(asked).stream()
        .filter(value -> !value.isBlank() && !kept.contains(value))
        .map(value -> "(?<![\\p{L}\\d])" + Pattern.quote(value) + "0*+(?![\\p{L}\\d])")
        .map(Pattern::compile);
  }

  private static boolean names(ToolCall call, Pattern word) {
    return valuesOf(call).stream().anyMatch(value -> word.matcher(value).find());
  }

  private static List<String> valuesOf(ToolCall call) {
    List<String> values = new ArrayList<>();
    addValues(Json.tryParse(call.arguments()).orElse(TextNode.valueOf(call.arguments())), values);
    return values;
  }

  private static void addValues(JsonNode json, List<String> values) {
    if (json.isTextual()) {
      values.add(json.asText());
    } else if (json.isNumber()) {
      values.add(json.asText().replaceFirst("\\.0+$|(\\.\\d*[1-9])0+$", "$1"));
    }
    json.forEach(inner -> addValues(inner, values));
  }
}
