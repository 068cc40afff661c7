package dev.tenon.eval;

import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolCall;
import dev.tenon.workflow.internal.dataset.Columns;
import dev.tenon.workflow.internal.dataset.DatasetFile;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One row of a dataset, with what the agent made of it. */
public final class Item {
  private final Row row;
  private final Attempt attempt;

  Item(Row row, Attempt attempt) {
    this.row = row;
    this.attempt = attempt;
  }

  /** Its id, which no other item has. */
  public String id() {
    return row.id().asText();
  }

  /** What was asked. */
  public String question() {
    return row.question();
  }

  /** The right answers: none, one, or several if the row lists alternatives. */
  public List<String> expectedAnswers() {
    return row.get(Columns.ANSWER).stream()
        .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
        .filter(value -> !value.isNull())
        .map(Json::display)
        .toList();
  }

  /** Any column of the row, whatever the case of its name, as text or JSON. */
  public Optional<String> column(String name) {
    return Names.match(name, DatasetFile.columnsOf(Stream.of(row.fields())))
        .map(row.fields()::path)
        .filter(value -> !value.isNull())
        .map(Json::display);
  }

  /** Whether there is an answer. An evaluator is given only items that have one. */
  public boolean isAnswered() {
    return attempt.answer() != null;
  }

  /**
   * The agent's answer.
   *
   * @throws IllegalStateException if there is none
   */
  public String answer() {
    String answer = attempt.answer();
    if (answer == null) {
      throw new IllegalStateException("Item " + id() + " has no answer. " + error());
    }
    return answer;
  }

  /** Why there is no answer. Empty if there is one. */
  public String error() {
    return attempt.error();
  }

  /** Whether a router declined the request, since it fits no branch. It then has no answer. */
  public boolean isDeclined() {
    return routed().filter(Routed::declined).isPresent();
  }

  /** The tool calls, those of nested agents too, in the order in which they began. */
  public List<ToolCall> toolCalls() {
    return Steps.callsIn(attempt.steps());
  }

  /** The results of the tool calls that succeeded. */
  public List<String> toolResults() {
    return Steps.resultsIn(attempt.steps());
  }

  /** How often the run asked a model, whether or not it got a reply. */
  public int modelCalls() {
    return (int) Steps.ofType(attempt.steps(), Steps.MODEL).count();
  }

  /** The tokens that the run used, and their cost. */
  public Usage usage() {
    return Steps.usageOf(attempt.steps());
  }

  Row row() {
    return row;
  }

  Attempt attempt() {
    return attempt;
  }

  Optional<Routed> routed() {
    return Optional.ofNullable(attempt.routed());
  }

  /** The row of {@code workflow_output.json}, which can be read as a dataset again. */
  ObjectNode toJson(Set<String> stepTypes) {
    Columns columns = row.columns();
    ObjectNode json = Json.object();
    json.setAll(row.fields());
    json.set(columns.nameOf(Columns.ID), row.id());
    json.putIfAbsent(columns.nameOf(Columns.ANSWER), NullNode.getInstance());
    json.put(columns.nameOf(Columns.GENERATED), attempt.answer());
    json.putArray(columns.nameOf(Columns.STEPS))
        .addAll(
            attempt.steps().stream()
                .filter(step -> stepTypes.contains(Steps.typeOf(step)))
                .toList());
    json.putIfAbsent(columns.nameOf(Columns.EXPECTED_STEPS), Json.array());
    json.put(Attempt.SECONDS, attempt.seconds());
    json.remove(Attempt.COST);
    usage().cost().ifPresent(cost -> json.put(Attempt.COST, cost));
    json.remove(Attempt.WHOLE);
    Optional.ofNullable(attempt.whole()).ifPresent(whole -> json.put(Attempt.WHOLE, whole));
    json.remove(Attempt.ROUTE);
    routed().ifPresent(routed -> json.set(Attempt.ROUTE, routed.toJson()));
    json.remove(Attempt.EFFECTS);
    if (!attempt.hasAnyAnswer()) {
      attempt.effects().forEach(json.putArray(Attempt.EFFECTS)::add);
    }
    return json.put(Attempt.ERROR, isAnswered() ? null : error());
  }
}
