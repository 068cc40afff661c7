package dev.tenon.eval;

import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel;
import dev.tenon.workflow.internal.dataset.Columns;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.function.Function;

/** The built-in evaluators. Each scores from 0 to 1, and gives no score where it does not apply. */
public final class Evaluators {
  private Evaluators() {}

  /** 1 if the answer has the expected words and no others, whatever its case and punctuation. */
  public static Evaluator exactMatch() {
    return item -> best(item, expected -> Words.exact(expected, item.answer()));
  }

  /**
   * 1 if the expected words stand together somewhere in the answer. Where the row has a {@code
   * wrong_answer}, as for a choice of two, they must come before it.
   */
  public static Evaluator contains() {
    return item -> {
      String wrong = item.row().get(Columns.WRONG).map(Json::display).orElse("");
      return best(item, expected -> Words.contains(expected, wrong, item.answer()));
    };
  }

  /** The harmonic mean of precision and recall, over the words of the two answers. */
  public static Evaluator f1() {
    return item -> best(item, expected -> Words.f1(expected, item.answer()));
  }

  /** 1 if the last number in the answer differs from the expected one by at most this much. */
  public static Evaluator numeric(BigDecimal tolerance) {
    if (tolerance.signum() < 0) {
      throw new IllegalArgumentException("A tolerance must not be negative, but is " + tolerance);
    }
    return item -> best(item, expected -> Numbers.compare(expected, item.answer(), tolerance));
  }

  /** F1 over the calls that were made and those in {@code expected_tool_calls}, in any order. */
  public static Evaluator toolCalls() {
    return new ExpectedCalls(/* ordered= */ false);
  }

  /** As {@link #toolCalls}, counting only the calls that keep the expected order. */
  public static Evaluator toolCallsInOrder() {
    return new ExpectedCalls(/* ordered= */ true);
  }

  /** A model's verdict on whether the answer agrees with the expected one: 0, 0.5 or 1. */
  public static Evaluator answerAccuracy(ChatModel judge) {
    return new Judge(judge, Metric.ACCURACY);
  }

  /** A model's verdict on whether the tools' results bear on the question: 0, 0.5 or 1. */
  public static Evaluator contextRelevance(ChatModel judge) {
    return new Judge(judge, Metric.RELEVANCE);
  }

  /** A model's verdict on whether the tools' results support the answer: 0, 0.5 or 1. */
  public static Evaluator responseGroundedness(ChatModel judge) {
    return new Judge(judge, Metric.GROUNDEDNESS);
  }

  private static Score best(Item item, Function<String, Score> against) {
    return item.expectedAnswers().stream()
        .map(against)
        .max(Comparator.comparingDouble(score -> score.value().orElse(-1)))
        .orElse(Score.none("The row has no expected answer."));
  }
}
