package dev.tenon.internal;

/** What a model's number of weights says about how it must be treated. */
public enum ModelSize {
  /** It makes no tool calls, and rounding its weights changes what it says. */
  TINY,
  /** It makes calls, but cannot be left to follow a loop's instructions. */
  SMALL,
  LARGE;

  public static ModelSize of(long weights) {
    if (weights < 400_000_000L) {
      return TINY;
    }
    return weights < 6_500_000_000L ? SMALL : LARGE;
  }
}
