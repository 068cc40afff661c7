package dev.tenon.eval;

import static java.util.Objects.requireNonNull;

import dev.tenon.model.Usage;
import java.util.OptionalDouble;

/** What an evaluator made of one item. */
public final class Score {
  private final OptionalDouble value;
  private final String reason;
  private final Usage usage;

  private Score(OptionalDouble value, String reason, Usage usage) {
    this.value = value;
    this.reason = requireNonNull(reason);
    this.usage = requireNonNull(usage);
  }

  /** A score, usually from 0 to 1, and the reason for it. */
  public static Score of(double value, String reason) {
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException("A score must be a finite number, but is " + value);
    }
    return new Score(OptionalDouble.of(value), reason, Usage.NONE);
  }

  /** No score, and why. The item is left out of the average. */
  public static Score none(String reason) {
    return new Score(OptionalDouble.empty(), reason, Usage.NONE);
  }

  /** This score with the tokens that a judge spent on it. */
  public Score withUsage(Usage usage) {
    return new Score(value, reason, usage);
  }

  /** The number, if there is one. */
  public OptionalDouble value() {
    return value;
  }

  /** Why it is what it is. */
  public String reason() {
    return reason;
  }

  /** The tokens that scoring cost. */
  public Usage usage() {
    return usage;
  }

  @Override
  public String toString() {
    return (value.isPresent() ? value.getAsDouble() : "none") + ": " + reason;
  }
}
