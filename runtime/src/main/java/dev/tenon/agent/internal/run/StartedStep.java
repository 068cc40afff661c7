package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Step;
import dev.tenon.agent.spi.Stop;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A step, with how it ended once it has. Only its loop's thread changes it. */
final class StartedStep<T> implements Step<T> {
  private static final int UNDER_WAY = Integer.MAX_VALUE;

  private final String path;
  private int endOrder = UNDER_WAY;
  private @Nullable T result;
  private @Nullable Stop failure;
  private Predicate<T> waits = unused -> false;
  private @Nullable Runnable afterwards;

  StartedStep(String path) {
    this.path = path;
  }

  @Override
  public String path() {
    return path;
  }

  @Override
  public String toString() {
    return path;
  }

  void end(int order, @Nullable T result, @Nullable Stop failure) {
    this.endOrder = order;
    this.result = result;
    this.failure = failure;
  }

  void waitsIf(Predicate<T> test) {
    waits = test;
  }

  /** Whether this result only means that a person must decide first. */
  boolean waitsWith(T result) {
    return waits.test(result);
  }

  /** Sets what the loop's thread does next, once the loop has seen this step end. */
  void afterwards(Runnable action) {
    afterwards = action;
  }

  Optional<Runnable> afterwards() {
    return Optional.ofNullable(afterwards);
  }

  boolean hasEnded() {
    return endOrder != UNDER_WAY;
  }

  int endOrder() {
    return endOrder;
  }

  T result() {
    if (failure != null) {
      throw failure;
    }
    return requireNonNull(result);
  }
}
