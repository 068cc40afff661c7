package dev.tenon.agent.rewoo.expression;

/** An expression has no value. The message quotes the expression, and nothing from a result. */
public final class EvaluationException extends Exception {
  private static final long serialVersionUID = 1;
  private final boolean isTypeFault;

  EvaluationException(Failure failure) {
    super(failure.getMessage(), null, false, false);
    this.isTypeFault = failure.isTypeFault;
  }

  /** Whether a value was of the wrong type, as only one without a schema, or against it, can be. */
  public boolean isTypeFault() {
    return isTypeFault;
  }
}
