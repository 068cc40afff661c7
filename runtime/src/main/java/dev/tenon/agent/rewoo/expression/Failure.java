package dev.tenon.agent.rewoo.expression;

/** Ends reading or evaluating. It never leaves this package. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;
  final boolean isTypeFault;

  Failure(String message) {
    this(message, false);
  }

  private Failure(String message, boolean isTypeFault) {
    super(message, null, false, false);
    this.isTypeFault = isTypeFault;
  }

  static Failure ofType(String message) {
    return new Failure(message, true);
  }

  Failure in(Node node) {
    return new Failure("in " + node + ": " + getMessage(), isTypeFault);
  }
}
