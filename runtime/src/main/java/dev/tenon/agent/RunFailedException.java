package dev.tenon.agent;

/** The answer was wanted of a run that has none. */
public final class RunFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Outcome outcome;

  RunFailedException(Outcome outcome) {
    super(outcome.toString(), outcome.cause().orElse(null));
    this.outcome = outcome;
  }

  /** How the run ended. */
  public Outcome outcome() {
    return outcome;
  }
}
