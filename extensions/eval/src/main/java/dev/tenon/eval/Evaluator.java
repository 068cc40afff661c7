package dev.tenon.eval;

/** Scores answers, several at once. {@link Evaluators} has the built-in ones. */
@FunctionalInterface
public interface Evaluator {
  /** Scores an item that has an answer. If this throws, the item has no score. */
  Score score(Item item);
}
