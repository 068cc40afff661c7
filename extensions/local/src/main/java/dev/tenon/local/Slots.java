package dev.tenon.local;

import java.util.Arrays;

/**
 * Which prompts the engine has read. It keeps two, so that a planner and its solver, or a router
 * and its branch, do not make it forget each other's. Each costs a whole context of memory.
 */
final class Slots {
  static final int COUNT = 2;

  /** Unrelated prompts share a few tokens, from the chat template. */
  private static final int FEWEST_RELATED = 16;

  /**
   * The engine attends over both slots at once, so a long prompt kept aside would slow the other.
   */
  private static final int LONGEST_KEPT_ASIDE = 1500;

  private final int[][] prompts = new int[COUNT][0];
  private int chosen;

  /**
   * Moves to the slot whose prompt begins most like this one, or else to the one that was not used
   * last, and returns how many tokens it has in common.
   */
  int chooseFor(int[] prompt) {
    int other = (chosen + 1) % COUNT;
    int here = shared(chosen, prompt);
    boolean betterThere = here < FEWEST_RELATED || shared(other, prompt) > here;
    if (betterThere && prompts[chosen].length <= LONGEST_KEPT_ASIDE) {
      chosen = other;
    }
    return shared(chosen, prompt);
  }

  int chosen() {
    return chosen;
  }

  /** Notes what the chosen slot has read. */
  void holds(int[] prompt) {
    prompts[chosen] = prompt;
  }

  private int shared(int slot, int[] prompt) {
    int mismatch = Arrays.mismatch(prompts[slot], prompt);
    return mismatch < 0 ? prompt.length : mismatch;
  }
}
