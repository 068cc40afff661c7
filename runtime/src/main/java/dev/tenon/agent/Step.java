package dev.tenon.agent;

/**
 * Work that a loop has started. {@link Run#await} gives its result. Only Tenon implements this.
 *
 * @param <T> the result
 */
public interface Step<T> {
  /** The step's path, which is unique in the whole run. */
  String path();
}
