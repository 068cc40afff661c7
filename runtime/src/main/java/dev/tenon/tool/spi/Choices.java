package dev.tenon.tool.spi;

/**
 * Lets a class that 0.1.0 generated load, so that it can be told to be compiled again. An exception
 * while it loads would become a linkage error. See {@link Version}.
 */
public interface Choices {
  /** Holds nothing. */
  static Choices empty() {
    return new Choices() {};
  }

  /** Does nothing. */
  default void add(Object constant, Object wireValue) {}

  /** Does nothing. */
  default void alias(Object constant, String name) {}

  /** Does nothing. */
  default void requireDefault(String name) {}

  /** Throws. */
  default String json() {
    throw Version.refuseCaller();
  }

  /** Throws. */
  default String jsonKeys() {
    throw Version.refuseCaller();
  }
}
