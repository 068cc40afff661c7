package dev.tenon.agent;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/**
 * What a router decided. See {@link Event.Note#route}.
 *
 * @param branch the one that answers, or empty text if the router declined the request
 * @param decider who chose
 * @param scores the branches whose examples fit best, at most five, the best first. There are none
 *     if the router has no examples, or its embedder failed.
 */
public record Route(String branch, Decider decider, List<Score> scores) {
  /** A route with a copy of the scores. */
  public Route {
    scores = List.copyOf(scores);
  }

  /** Who chose a route. More may be added. */
  public enum Decider {
    /** The examples did, and no model was asked. */
    EXAMPLES,
    /** The examples left it unclear, and the best branch won since the router uses no model. */
    GUESS,
    /** The model was asked. */
    MODEL
  }

  /**
   * How well a request fits a branch's examples.
   *
   * @param branch its name
   * @param value from 0 to 1
   */
  public record Score(String branch, double value) {}

  /** For a log, as in {@code billing (by examples: billing 0.93, shipping 0.05)}. */
  @Override
  public String toString() {
    String chosen = branch.isEmpty() ? "no branch" : branch;
    String by = " (by " + decider.name().toLowerCase(Locale.ROOT) + ": ";
    return scores.isEmpty()
        ? chosen
        : scores.stream()
            .map(score -> String.format(Locale.ROOT, "%s %.2f", score.branch(), score.value()))
            .collect(joining(", ", chosen + by, ")"));
  }
}
