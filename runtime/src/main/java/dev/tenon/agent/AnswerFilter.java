package dev.tenon.agent;

import dev.tenon.internal.ThinkBlocks;

/** Picks the answer out of a reply that is still being written, leaving the reasoning behind. */
@FunctionalInterface
public interface AnswerFilter {
  /**
   * What seems to be the answer so far. If a result departs from the one before, what was streamed
   * is marked as a remark, and streaming starts again.
   */
  String answerSoFar(String replySoFar);

  /** For a reply that is all answer, but for a think block at its start. */
  static AnswerFilter wholeReply() {
    return ThinkBlocks::stripSoFar;
  }
}
