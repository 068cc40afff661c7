package dev.tenon.agent.router.classify;

import static dev.tenon.agent.router.classify.Vectors.addTimes;

/**
 * Kernel ridge regression, with a target of 1 for a point's own branch and 0 for the others. It has
 * a closed form, and so has what it would predict for each point had that point been left out.
 */
final class Ridge {
  /** The branch of a point whose targets are all 0. */
  static final int NONE = -1;

  private static final float PENALTY = 0.1f;

  private final int[] branchOf;
  private final float[][] weights;
  private final double[] inverseDiagonal;

  /** Reads the kernel's upper triangle, and overwrites it. */
  Ridge(float[][] kernel, int[] branchOf, int branches) {
    this.branchOf = branchOf;
    weights = new float[kernel.length][branches];
    inverseDiagonal = new double[kernel.length];
    // The inverse of the penalised kernel is the sum of each of these rows times itself.
    float[][] rows = invertedFactor(kernel);
    for (float[] row : rows) {
      float[] byBranch = new float[branches];
      for (int i = 0; i < row.length; i++) {
        inverseDiagonal[i] += row[i] * row[i];
        if (branchOf[i] != NONE) {
          byBranch[branchOf[i]] += row[i];
        }
      }
      for (int i = 0; i < row.length; i++) {
        addTimes(weights[i], row[i], byBranch, 0, branches);
      }
    }
  }

  /** Each branch's value for a new point, given its kernel with every known one. */
  float[] predict(float[] kernel) {
    float[] values = new float[weights[0].length];
    for (int i = 0; i < kernel.length; i++) {
      addTimes(values, kernel[i], weights[i], 0, values.length);
    }
    return values;
  }

  /** Each branch's value for a known point, as the other points predict it. */
  float[] predictWithout(int point) {
    float[] values = new float[weights[point].length];
    addTimes(values, (float) (-1 / inverseDiagonal[point]), weights[point], 0, values.length);
    if (branchOf[point] != NONE) {
      values[branchOf[point]] += 1;
    }
    return values;
  }

  /** The inverse of the lower Cholesky factor. The upper factor takes the matrix's place. */
  private static float[][] invertedFactor(float[][] matrix) {
    int size = matrix.length;
    float[][] inverse = new float[size][];
    for (int i = 0; i < size; i++) {
      float[] upper = matrix[i];
      float[] lower = new float[i + 1];
      upper[i] += PENALTY;
      lower[i] = 1;
      for (int k = 0; k < i; k++) {
        addTimes(upper, -matrix[k][i], matrix[k], i, size);
        addTimes(lower, -matrix[k][i], inverse[k], 0, k + 1);
      }
      float pivot = (float) Math.sqrt(upper[i]);
      divide(upper, pivot);
      divide(lower, pivot);
      inverse[i] = lower;
    }
    return inverse;
  }

  private static void divide(float[] row, float divisor) {
    for (int i = 0; i < row.length; i++) {
      row[i] /= divisor;
    }
  }
}
