package dev.tenon.agent;

import dev.tenon.internal.ThinkBlocks;

/** Picks the answer out of a reply that is still being written, leaving the reasoning behind. */
@FunctionalInterface
public interface AnswerFilter {
  /** The part of the answer that is certain so far. Each result must start with the one before. */
  String answerSoFar(String replySoFar);

  /** For a reply that is all answer, but for a think block at its start. */
  static AnswerFilter wholeReply() {
    return ThinkBlocks::stripSoFar;
  }
}
