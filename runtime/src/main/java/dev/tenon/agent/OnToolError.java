package dev.tenon.agent;

/**
 * What a loop does when a tool fails. A denied approval is no such failure, and nor is a call whose
 * arguments the model wrote wrongly: the model is told under every policy. A plan's reference that
 * turns out not to fit is one. More may be added.
 */
public enum OnToolError {
  /** The run fails, and no further call is started. This is ReWOO's default. */
  FAIL,
  /**
   * The error stands in place of the result. This is ReAct's default. In a plan it reaches the
   * solver, and {@code readOnly} steps that refer to it. A step with effects that depends on it,
   * however indirectly, is skipped.
   */
  PASS_ON,
  /**
   * The planner is asked again, with the evidence in hand. Finished steps do not run again. ReAct
   * plans after every result, so there this is the same as {@link #PASS_ON}.
   */
  REPLAN
}
