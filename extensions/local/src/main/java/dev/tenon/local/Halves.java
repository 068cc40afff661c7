package dev.tenon.local;

/** IEEE 754 half precision, which the JDK has only from version 20. */
final class Halves {
  private static final int SIGN = 0x8000;
  private static final int INFINITY = 0x7c00;

  private Halves() {}

  static float toFloat(short half) {
    int exponent = (half & INFINITY) >> 10;
    int fraction = half & 0x3ff;
    float size;
    if (exponent == 31) {
      size = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
    } else {
      size = exponent == 0 ? fraction * 0x1p-24f : Math.scalb(1024f + fraction, exponent - 25);
    }
    return (half & SIGN) == 0 ? size : -size;
  }

  /** The nearest half to a finite value, with ties to even. */
  static short of(float value) {
    int exponent = Math.max(-14, Math.getExponent(value));
    int steps = (int) Math.rint(Math.scalb(Math.abs(value), 10 - exponent));
    int size = Math.min(INFINITY, ((exponent + 14) << 10) + steps);
    return (short) (((Float.floatToRawIntBits(value) >>> 16) & SIGN) | size);
  }
}
