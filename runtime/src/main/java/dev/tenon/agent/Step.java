package dev.tenon.agent;

import static java.util.Objects.requireNonNull;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Work that a loop has started. {@link Run#await} gives its result.
 *
 * @param <T> the result
 */
public final class Step<T> {
  private static final int UNDER_WAY = Integer.MAX_VALUE;

  private final String path;
  private int endOrder = UNDER_WAY;
  private @Nullable T result;
  private @Nullable Stop failure;
  private Predicate<T> waits = unused -> false;

  Step(String path) {
    this.path = path;
  }

  /** The step's path, which is unique in the whole run. */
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
