package dev.tenon.agent.router.classify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Scores every branch for a vector. Most of a score comes from a regression on the examples, which
 * tells close branches apart and follows one that mixes topics. The rest is the likeness to the
 * branch's centre, which is steadier for a request that is far from every example.
 *
 * <p>Likeness is the cosine, rescaled so that unrelated texts have 0 and equal ones 1. That lets
 * the constants hold for any embedder.
 */
final class Scorer {
  /** The likeness from which two texts count as one. */
  static final double DUPLICATE = 0.95;

  private static final double CENTRE_SHARE = 1.0 / 3;
  private static final double KERNEL_SHARPNESS = 2;
  private static final double CHANCE_SCORE = 0.05;
  private static final double MAX_HANDICAP = 0.5;
  private static final double REWORDING = 0.8;

  private final double unrelated;
  private final Vectors points;
  private final int[] branchOf;
  private final boolean[] reworded;
  private final boolean[] contested;
  private final Ridge ridge;
  private final int[] sizes;
  private final double[] likenessWithin;
  private final double[] handicaps;
  private final List<Trial> trials;

  /** Takes unit vectors, and the cosine of unrelated texts. */
  Scorer(List<List<float[]>> branches, List<float[]> background, double unrelated) {
    this.unrelated = unrelated;
    List<float[]> all = new ArrayList<>();
    branches.forEach(all::addAll);
    int examples = all.size();
    all.addAll(background);
    points = new Vectors(all);
    sizes = branches.stream().mapToInt(List::size).toArray();
    branchOf = new int[all.size()];
    Arrays.fill(branchOf, Ridge.NONE);
    for (int branch = 0, start = 0; branch < sizes.length; start += sizes[branch++]) {
      Arrays.fill(branchOf, start, start + sizes[branch], branch);
    }

    reworded = new boolean[all.size()];
    contested = new boolean[all.size()];
    float[][] toOthers = new float[all.size()][sizes.length];
    ridge = new Ridge(compare(all, toOthers), branchOf, sizes.length);
    likenessWithin = new double[sizes.length];
    for (int i = 0; i < examples; i++) {
      likenessWithin[branchOf[i]] += toOthers[i][branchOf[i]];
    }
    handicaps = new double[sizes.length];
    setHandicaps(
        IntStream.range(examples, all.size()).mapToObj(i -> without(i, toOthers[i])).toList());
    trials =
        IntStream.range(0, all.size())
            // A branch's only example cannot be recognised without itself.
            .filter(i -> i >= examples || sizes[branchOf[i]] > 1)
            .mapToObj(i -> trial(i, without(i, toOthers[i])))
            .toList();
  }

  /** Gives the kernel's upper triangle, and sums each point's likeness to the others by branch. */
  private float[][] compare(List<float[]> all, float[][] toOthers) {
    float[][] kernel = new float[all.size()][];
    for (int i = 0; i < kernel.length; i++) {
      kernel[i] = points.cosines(all.get(i), i);
      kernel[i][i] = 1;
      for (int j = i + 1; j < kernel.length; j++) {
        float likeness = likeness(kernel[i][j]);
        kernel[i][j] = kernel(likeness);
        add(toOthers[i], j, likeness);
        add(toOthers[j], i, likeness);
        if (branchOf[i] == branchOf[j] && likeness > REWORDING) {
          reworded[i] = true;
          reworded[j] = true;
        } else if (branchOf[j] != Ridge.NONE && likeness > DUPLICATE) {
          contested[i] = true;
          contested[j] = true;
        }
      }
    }
    return kernel;
  }

  /** A branch with many varied examples is somewhat like any text, and would crowd out the rest. */
  private void setHandicaps(List<Scores> strangers) {
    Arrays.setAll(
        handicaps,
        branch -> {
          double usual = strangers.stream().mapToDouble(s -> s.of(branch)).average().orElse(0);
          return Math.max(0, Math.min(MAX_HANDICAP, usual - CHANCE_SCORE));
        });
  }

  private Trial trial(int point, Scores scores) {
    int first = scores.first();
    return new Trial(branchOf[point], first, scores.of(first), scores.lead(first), reworded[point]);
  }

  /** How each example and each text of the background fares when it is left out. */
  List<Trial> trials() {
    return trials;
  }

  Scores score(float[] unit) {
    float[] cosines = points.cosines(unit, 0);
    float[] kernel = new float[cosines.length];
    int nearest = 0;
    float[] toBranches = new float[sizes.length];
    for (int i = 0; i < kernel.length; i++) {
      nearest = cosines[i] > cosines[nearest] ? i : nearest;
      float likeness = likeness(cosines[i]);
      kernel[i] = kernel(likeness);
      add(toBranches, i, likeness);
    }
    return new Scores(blend(ridge.predict(kernel), toBranches, Ridge.NONE), contested[nearest]);
  }

  private Scores without(int point, float[] toOthers) {
    return new Scores(
        blend(ridge.predictWithout(point), toOthers, branchOf[point]), contested[point]);
  }

  /** Takes the summed likeness to each branch's examples, and the branch that is one short. */
  private double[] blend(float[] predicted, float[] toBranches, int shortBranch) {
    double[] blended = new double[sizes.length];
    for (int branch = 0; branch < blended.length; branch++) {
      int size = sizes[branch] - (branch == shortBranch ? 1 : 0);
      double within = likenessWithin[branch] - (branch == shortBranch ? 2 * toBranches[branch] : 0);
      double toCentre = toBranches[branch] / Math.sqrt(size + Math.max(0, within));
      double score = CENTRE_SHARE * toCentre + (1 - CENTRE_SHARE) * predicted[branch];
      blended[branch] = (score - handicaps[branch]) / (1 - handicaps[branch]);
    }
    return blended;
  }

  private void add(float[] byBranch, int point, float likeness) {
    if (branchOf[point] != Ridge.NONE) {
      byBranch[branchOf[point]] += likeness;
    }
  }

  private float likeness(float cosine) {
    return (float) ((cosine - unrelated) / (1 - unrelated));
  }

  private static float kernel(float likeness) {
    return (float) StrictMath.exp(KERNEL_SHARPNESS * (likeness - 1));
  }

  /**
   * A text that was scored as if it were a new request.
   *
   * @param branch where it belongs, or {@link Ridge#NONE}
   * @param first the branch that came first, with that score and lead
   * @param reworded whether its branch has nearly the same text again, which makes the trial easy
   */
  record Trial(int branch, int first, double score, double lead, boolean reworded) {}
}
