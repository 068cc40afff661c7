package dev.tenon.internal;

/**
 * In the context of {@code Toolset.check}: wherever the arguments hold the string {@link #VALUE}, a
 * value of a plan is not known yet. It counts as given, draws no fault, and nothing is built from
 * it.
 */
public enum Pending {
  ALLOWED;

  public static final String VALUE = "\0pending";
}
