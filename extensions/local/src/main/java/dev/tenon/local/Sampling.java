package dev.tenon.local;

/** How the tokens of one reply are chosen. */
record Sampling(double temperature, int seed, int maxOutputTokens) {
  /** The engine's value for "choose a seed at random". */
  static final int ANY_SEED = -1;
}
