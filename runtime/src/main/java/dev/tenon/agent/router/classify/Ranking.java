package dev.tenon.agent.router.classify;

import java.util.List;

/**
 * What the examples say about one request.
 *
 * @param best the five best branches, or all if there are fewer, best first
 * @param nearness how near the request is to the examples; under 0, nothing is near
 * @param clarity how surely the first branch is right; from 0 up, it is clear
 */
public record Ranking(List<Score> best, double nearness, double clarity) {
  /** Who should decide. */
  public Verdict verdict() {
    if (nearness < 0) {
      return Verdict.NOTHING_NEAR;
    }
    return clarity < 0 ? Verdict.UNCLEAR : Verdict.CLEAR;
  }

  /** A branch, and its score from 0 to 1. */
  public record Score(String branch, double value) {}

  /** How far the examples settle a request. */
  public enum Verdict {
    /** The first branch is the one. */
    CLEAR,
    /** One of the best may be, or none. */
    UNCLEAR,
    /** The request is like no branch's examples. */
    NOTHING_NEAR
  }
}
