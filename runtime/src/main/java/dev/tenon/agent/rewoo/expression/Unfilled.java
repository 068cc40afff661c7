package dev.tenon.agent.rewoo.expression;

/** Says why a string or a step has no value. It may quote the plan, but nothing from a result. */
public final class Unfilled extends Exception {
  private static final long serialVersionUID = 1;
  private final boolean isTypeFault;

  /** With a reason that has nothing to do with types. */
  public Unfilled(String why) {
    this(new Failure(why));
  }

  Unfilled(Failure failure) {
    super(failure.getMessage(), null, false, false);
    this.isTypeFault = failure.isTypeFault;
  }

  /** Whether a value was of the wrong type, as only one without a schema, or against it, can be. */
  public boolean isTypeFault() {
    return isTypeFault;
  }
}
