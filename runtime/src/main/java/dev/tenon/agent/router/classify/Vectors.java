package dev.tenon.agent.router.classify;

import java.util.Arrays;
import java.util.List;

/** Unit vectors, laid out so that one more can be compared with all of them quickly. */
final class Vectors {
  private final float[][] byDimension;

  Vectors(List<float[]> vectors) {
    byDimension = new float[vectors.get(0).length][vectors.size()];
    for (int i = 0; i < vectors.size(); i++) {
      float[] vector = vectors.get(i);
      for (int d = 0; d < vector.length; d++) {
        byDimension[d][i] = vector[d];
      }
    }
  }

  /** A copy of length 1. A vector of zeros stays so, and is square to every other. */
  static float[] unit(float[] vector) {
    double squares = 0;
    for (double value : vector) {
      squares += value * value;
    }
    double length = squares == 0 ? 1 : Math.sqrt(squares);
    float[] unit = new float[vector.length];
    for (int d = 0; d < unit.length; d++) {
      unit[d] = (float) (vector[d] / length);
    }
    return unit;
  }

  /** All the heavy work is this loop, which the JIT vectorises as it would not a dot product. */
  static void addTimes(float[] sum, float factor, float[] term, int from, int to) {
    for (int i = from; i < to; i++) {
      sum[i] += factor * term[i];
    }
  }

  /** The cosines with the vectors from a position on. Those before it are left at 0. */
  float[] cosines(float[] unit, int from) {
    float[] cosines = new float[byDimension[0].length];
    for (int d = 0; d < unit.length; d++) {
      addTimes(cosines, unit[d], byDimension[d], from, cosines.length);
    }
    return cosines;
  }

  /**
   * Averages near vectors, leaving at most so many. Each group forms around the vector that is
   * farthest from the groups so far, so a topic with one example keeps a group of its own.
   */
  static List<float[]> condense(List<float[]> units, int most, double sameFrom) {
    Vectors all = new Vectors(units);
    int[] group = new int[units.size()];
    float[] nearest = new float[units.size()];
    Arrays.fill(nearest, Float.NEGATIVE_INFINITY);
    int groups = 0;
    for (int seed = 0; groups < most && nearest[seed] < sameFrom; groups++) {
      float[] cosines = all.cosines(units.get(seed), 0);
      cosines[seed] = Float.POSITIVE_INFINITY;
      for (int i = 0; i < cosines.length; i++) {
        if (cosines[i] > nearest[i]) {
          nearest[i] = cosines[i];
          group[i] = groups;
        }
      }
      for (int i = 0; i < nearest.length; i++) {
        seed = nearest[i] < nearest[seed] ? i : seed;
      }
    }
    float[][] sums = new float[groups][all.byDimension.length];
    for (int i = 0; i < group.length; i++) {
      addTimes(sums[group[i]], 1, units.get(i), 0, all.byDimension.length);
    }
    return Arrays.stream(sums).map(Vectors::unit).toList();
  }
}
