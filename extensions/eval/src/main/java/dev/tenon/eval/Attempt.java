package dev.tenon.eval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What came of asking one question.
 *
 * @param answer null if there is none, and then the error says why
 * @param seconds null if it was not measured
 */
record Attempt(
    @Nullable String answer, String error, List<JsonNode> steps, @Nullable BigDecimal seconds) {
  static final String SECONDS = "latency_seconds";

  static Attempt answered(String answer, List<JsonNode> steps) {
    return new Attempt(answer, "", steps, null);
  }

  static Attempt failed(String error, List<JsonNode> steps) {
    return new Attempt(null, error, steps, null);
  }

  /** The answer that a row already has. */
  static Optional<Attempt> in(Row row) {
    List<JsonNode> steps =
        row.getStructure(Columns.STEPS).stream().flatMap(JsonNode::valueStream).toList();
    JsonNode seconds = row.fields().path(SECONDS);
    return row.get(Columns.GENERATED)
        .map(
            answer ->
                new Attempt(
                    Json.display(answer),
                    "",
                    steps,
                    seconds.isNumber() ? seconds.decimalValue() : null));
  }

  Attempt taking(long nanos) {
    return new Attempt(answer, error, steps, BigDecimal.valueOf(nanos / 1_000_000, 3));
  }
}
