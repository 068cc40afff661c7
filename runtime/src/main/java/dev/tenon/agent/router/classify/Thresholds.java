package dev.tenon.agent.router.classify;

import dev.tenon.agent.router.classify.Ranking.Verdict;
import dev.tenon.agent.router.classify.Scorer.Trial;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Turns scores into a verdict. The thresholds come from how the examples and the background score
 * when each is left out. They have bounds, since a few examples are a poor sample of requests.
 */
final class Thresholds {
  private static final double MIN_NEAR = 0.05;
  private static final double MAX_NEAR = 0.3;
  private static final double SURE_ABOVE_STRANGERS = 0.12;
  private static final double MAX_SURE = 0.5;
  private static final double MIN_LEAD = 0.15;
  private static final double MAX_LEAD = 0.4;
  private static final double WRONG_AMONG_CLEAR = 0.02;
  private static final int TRIALS_FOR_HALF_TRUST = 4;
  private static final int TRIALS_FOR_A_QUANTILE = 10;

  private final double[] near;
  private final double[] sure;
  private final double lead;

  Thresholds(List<Trial> trials, int branches) {
    List<Trial> examples = trials.stream().filter(trial -> trial.branch() != Ridge.NONE).toList();
    List<Trial> fair = examples.stream().filter(trial -> !trial.reworded()).toList();
    double[] own = sortedScores(fair.stream());
    double[] strangers = sortedScores(trials.stream().filter(t -> t.branch() == Ridge.NONE));
    double highStranger = quantile(strangers, 0.9);
    boolean enough = own.length >= TRIALS_FOR_A_QUANTILE;
    double lowestOwn = enough ? quantile(own, 0.03) : highStranger;
    double lowOwn = enough ? quantile(own, 0.1) : 0;

    int[] tried = new int[branches];
    fair.forEach(trial -> tried[trial.branch()]++);
    near = new double[branches];
    sure = new double[branches];
    for (int branch = 0; branch < branches; branch++) {
      double trust = tried[branch] / (double) (tried[branch] + TRIALS_FOR_HALF_TRUST);
      // Nobody is asked about a declined request, so where the two overlap the examples prevail.
      double between = Math.min(lowestOwn, highStranger + trust * (lowestOwn - highStranger) / 2);
      near[branch] = clamp(Math.max(between, quantile(strangers, 0.5)), MIN_NEAR, MAX_NEAR);
      sure[branch] = clamp(trust * lowOwn, highStranger + SURE_ABOVE_STRANGERS, MAX_SURE);
    }
    lead = safeLead(examples);
  }

  Verdict verdict(Scores scores, int branch) {
    if (scores.of(branch) <= near[branch]) {
      return Verdict.NOTHING_NEAR;
    }
    return scores.of(branch) > sure[branch] && scores.lead(branch) > lead
        ? Verdict.CLEAR
        : Verdict.UNCLEAR;
  }

  /** The least lead above which few enough examples went to the wrong branch. */
  private static double safeLead(List<Trial> examples) {
    List<Trial> rising = examples.stream().sorted(Comparator.comparingDouble(Trial::lead)).toList();
    long wrong = rising.stream().filter(trial -> trial.first() != trial.branch()).count();
    int left = rising.size();
    double lead = MIN_LEAD;
    for (Trial trial : rising) {
      if (trial.lead() > MIN_LEAD && wrong <= WRONG_AMONG_CLEAR * left) {
        break;
      }
      lead = trial.lead();
      wrong -= trial.first() == trial.branch() ? 0 : 1;
      left--;
    }
    return clamp(lead, MIN_LEAD, MAX_LEAD);
  }

  private static double[] sortedScores(Stream<Trial> trials) {
    return trials.mapToDouble(Trial::score).sorted().toArray();
  }

  private static double quantile(double[] sorted, double share) {
    return sorted[(int) (share * (sorted.length - 1))];
  }

  private static double clamp(double value, double least, double most) {
    return Math.min(most, Math.max(least, value));
  }
}
