package dev.tenon.agent.rewoo.run;

/** An expression has no value, so what holds it cannot go ahead. */
final class Unfilled extends Exception {
  private static final long serialVersionUID = 1;

  Unfilled(String message) {
    super(message, null, false, false);
  }
}
