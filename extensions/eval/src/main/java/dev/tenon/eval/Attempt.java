package dev.tenon.eval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of asking one question.
 *
 * @param answer null if there is none, and then the error says why
 * @param seconds null if it was not measured
 * @param whole all that the agent said, if only a part of that is scored
 */
record Attempt(
    @Nullable String answer,
    String error,
    List<JsonNode> steps,
    @Nullable BigDecimal seconds,
    @Nullable String whole) {
  static final String SECONDS = "latency_seconds";
  static final String ERROR = "workflow_error";
  static final String WHOLE = "whole_answer";

  static Attempt answered(String answer, List<JsonNode> steps) {
    return new Attempt(answer, "", steps, null, null);
  }

  static Attempt failed(String error, List<JsonNode> steps) {
    return new Attempt(null, error, steps, null, null);
  }

  /** What a row says of an earlier run. */
  static Attempt in(Row row) {
    String answer = row.get(Columns.GENERATED).map(Json::display).orElse(null);
    String error = row.get(ERROR).map(Json::display).orElse("The row has no generated answer.");
    JsonNode seconds = row.fields().path(SECONDS);
    return new Attempt(
        answer,
        answer == null ? error : "",
        row.getStructure(Columns.STEPS).stream().flatMap(JsonNode::valueStream).toList(),
        seconds.isNumber() ? seconds.decimalValue() : null,
        row.get(WHOLE).map(Json::display).orElse(null));
  }

  boolean hasAnyAnswer() {
    return answer != null || whole != null;
  }

  Attempt taking(long nanos) {
    return new Attempt(answer, error, steps, BigDecimal.valueOf(nanos / 1_000_000, 3), whole);
  }
}
