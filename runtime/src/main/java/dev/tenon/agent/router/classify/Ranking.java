package dev.tenon.agent.router.classify;

import java.util.List;

/**
 * What the examples say about one request.
 *
 * @param best the five best branches, or all if there are fewer, best first
 * @param verdict how far that settles it
 */
public record Ranking(List<Score> best, Verdict verdict) {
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
