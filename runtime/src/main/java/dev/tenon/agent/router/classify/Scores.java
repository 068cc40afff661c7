package dev.tenon.agent.router.classify;

/** Every branch's score for one request, by the branch's position. */
final class Scores {
  private final double[] values;
  private final boolean contested;

  /** A request is contested if its nearest example is one that two branches have. */
  Scores(double[] values, boolean contested) {
    this.values = values;
    this.contested = contested;
  }

  double of(int branch) {
    return values[branch];
  }

  int first() {
    int first = 0;
    for (int branch = 1; branch < values.length; branch++) {
      first = values[branch] > values[first] ? branch : first;
    }
    return first;
  }

  /** How far a branch is ahead of every other. */
  double lead(int branch) {
    double next = 0;
    for (int other = 0; other < values.length; other++) {
      next = other == branch ? next : Math.max(next, values[other]);
    }
    return contested ? 0 : values[branch] - next;
  }
}
