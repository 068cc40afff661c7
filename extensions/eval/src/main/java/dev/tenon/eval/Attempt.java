package dev.tenon.eval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Credentials;
import dev.tenon.internal.Json;
import dev.tenon.workflow.internal.dataset.Columns;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of asking one question.
 *
 * @param answer null if there is none, and then the error says why
 * @param seconds null if it was not measured
 * @param whole all that the agent said, if only a part of that is scored
 * @param effects what the run began that may have had an effect
 * @param routed null if the agent is no router, or its route was not recorded
 */
record Attempt(
    @Nullable String answer,
    String error,
    List<JsonNode> steps,
    @Nullable BigDecimal seconds,
    @Nullable String whole,
    List<String> effects,
    @Nullable Routed routed) {
  static final String SECONDS = "latency_seconds";
  static final String COST = "workflow_cost";
  static final String ERROR = "workflow_error";
  static final String WHOLE = "whole_answer";
  static final String EFFECTS = "possible_effects";
  static final String ROUTE = "generated_route";
  private static final String CUT_OFF = "The evaluation was interrupted during this row's run.";

  Attempt {
    error = Credentials.masked(error);
  }

  static Attempt answered(String answer, List<JsonNode> steps) {
    return new Attempt(answer, "", steps, null, null, List.of(), null);
  }

  static Attempt failed(String error, List<JsonNode> steps) {
    return new Attempt(null, error, steps, null, null, List.of(), null);
  }

  /** What holds for a run that has begun these things, unless its end is recorded. */
  static Attempt cutOff(List<String> effects) {
    return new Attempt(null, CUT_OFF, List.of(), null, null, effects, null);
  }

  /** What a row says of an earlier run. */
  static Attempt in(Row row) {
    String answer = row.get(Columns.GENERATED).map(Json::display).orElse(null);
    String error = row.get(ERROR).map(Json::display).orElse("");
    List<JsonNode> steps =
        row.getStructure(Columns.STEPS).stream().flatMap(JsonNode::valueStream).toList();
    JsonNode seconds = row.fields().path(SECONDS);
    return new Attempt(
        answer,
        answer != null ? "" : error.isEmpty() ? "The row has no generated answer." : error,
        steps,
        seconds.isNumber() ? seconds.decimalValue() : null,
        row.get(WHOLE).map(Json::display).orElse(null),
        row.getStructure(EFFECTS)
            .map(Attempt::namesIn)
            .orElseGet(() -> FirstFormat.effectsOf(error, steps)),
        row.getStructure(ROUTE).flatMap(Routed::in).orElse(null));
  }

  static List<String> namesIn(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }

  boolean hasAnyAnswer() {
    return answer != null || whole != null;
  }

  /** Whether asking again would lose an answer, or might repeat an effect. */
  boolean isWorthKeeping() {
    return hasAnyAnswer() || !effects.isEmpty();
  }

  boolean wasCutOff() {
    return error.equals(CUT_OFF);
  }

  Attempt ended(long nanos, List<String> begun) {
    BigDecimal taken = BigDecimal.valueOf(nanos / 1_000_000, 3);
    return new Attempt(answer, error, steps, taken, whole, begun, routed);
  }

  Attempt by(Routed route) {
    return new Attempt(answer, error, steps, seconds, whole, effects, route);
  }

  Attempt scoring(@Nullable String part, String whyNone, @Nullable String ofWhole) {
    return new Attempt(part, part == null ? whyNone : "", steps, seconds, ofWhole, effects, routed);
  }
}
