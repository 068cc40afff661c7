package dev.tenon.agent.rewoo;

/** A reference has no value, so its step cannot be called. */
final class Unfilled extends Exception {
  private static final long serialVersionUID = 1;

  Unfilled(String message) {
    super(message, null, false, false);
  }
}
