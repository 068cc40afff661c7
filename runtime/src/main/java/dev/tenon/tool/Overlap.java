package dev.tenon.tool;

/**
 * Which other calls may be under way beside a call of a tool. A run holds every loop to this. Calls
 * that may not overlap are made in the order in which they were started.
 */
public enum Overlap {
  /** Any: the tool only reads. */
  READ,
  /** Any but one that is {@link #ALONE}: the tool may have an effect. */
  EFFECT,
  /** Only reads: the tool is {@code sequential}, or requires approval. */
  ALONE;

  /** The rule for this tool's calls. */
  public static Overlap of(ToolSpec spec) {
    if (spec.sequential() || spec.requiresApproval()) {
      return ALONE;
    }
    return spec.readOnly() ? READ : EFFECT;
  }

  /** Whether one of these two calls must wait until the other has ended. */
  public boolean excludes(Overlap other) {
    return (this == ALONE && other != READ) || (other == ALONE && this != READ);
  }
}
