package dev.tenon.local;

import java.nio.ByteBuffer;

/** Rounds a block of 32 weights to whole multiples of one scale. */
final class Blocks {
  private static final int SIZE = 32;

  /**
   * The steps at which four bits try the block's largest weight. Sixteen steps are so few that
   * clipping it a little often brings the other 31 nearer.
   */
  private static final float[] STEPS_OF_LARGEST = {-8f, -7.3f, -8.7f};

  private Blocks() {}

  static void putEightBits(float[] row, int start, ByteBuffer out) {
    float inverse = putScale(Math.abs(largest(row, start)) / 127, out);
    for (int i = start; i < start + SIZE; i++) {
      out.put((byte) Math.max(-127, Math.min(127, Math.round(row[i] * inverse))));
    }
  }

  static void putFourBits(float[] row, int start, ByteBuffer out) {
    float inverse = putScale(bestScale(row, start), out);
    // A byte holds a weight of the block's first half, and one of its second.
    for (int i = start; i < start + SIZE / 2; i++) {
      int low = step(row[i] * inverse) + 8;
      int high = step(row[i + SIZE / 2] * inverse) + 8;
      out.put((byte) (low | high << 4));
    }
  }

  /** The scale with the least squared error, of those that fit each way of rounding best. */
  private static float bestScale(float[] row, int start) {
    float largest = largest(row, start);
    float best = 0;
    float mostExplained = 0;
    for (float steps : STEPS_OF_LARGEST) {
      float inverse = largest == 0 ? 0 : steps / largest;
      float product = 0;
      int squares = 0;
      for (int i = start; i < start + SIZE; i++) {
        int step = step(row[i] * inverse);
        product += row[i] * step;
        squares += step * step;
      }
      if (product * product > mostExplained * squares) {
        best = product / squares;
        mostExplained = best * product;
      }
    }
    return best;
  }

  private static int step(float multiple) {
    return Math.max(0, Math.min(15, (int) (multiple + 8.5f))) - 8;
  }

  private static float largest(float[] row, int start) {
    float largest = 0;
    for (int i = start; i < start + SIZE; i++) {
      largest = Math.abs(row[i]) > Math.abs(largest) ? row[i] : largest;
    }
    return largest;
  }

  /** Gives the inverse of the scale as it was stored. */
  private static float putScale(float scale, ByteBuffer out) {
    short half = Halves.of(scale);
    out.putShort(half);
    float stored = Halves.toFloat(half);
    return stored == 0 ? 0 : 1 / stored;
  }
}
