package dev.tenon.internal;

/** Refuses a builder's setting that cannot work, by its name. */
public final class Checks {
  private Checks() {}

  public static int atLeast(int least, int value, String setting) {
    return (int) atLeast(least, (long) value, setting);
  }

  public static long atLeast(int least, long value, String setting) {
    if (value < least) {
      throw new IllegalArgumentException(setting + " must be at least " + least + ", not " + value);
    }
    return value;
  }
}
