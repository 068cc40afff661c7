package dev.tenon.tool.spi;

import dev.tenon.tool.internal.ChoiceTable;
import org.jspecify.annotations.Nullable;

/**
 * The constants of an enum, and what stands for each in JSON. Generated code fills it once, while
 * its class is loaded.
 *
 * @param <T> the enum
 */
public interface Choices<T> {
  /** Starts with no constants. */
  static <T> Choices<T> empty() {
    return new ChoiceTable<>();
  }

  /**
   * Adds a constant.
   *
   * @param wireValue a string, number or boolean
   * @throws IllegalStateException if it is null or stands for another constant too
   */
  void add(T constant, @Nullable Object wireValue);

  /** Takes another name for a constant. */
  void alias(T constant, String name);

  /**
   * Checks a default that the compiler could not, since it cannot run a {@code @JsonValue}.
   *
   * @throws IllegalStateException if no constant has that wire value
   */
  void requireDefault(String name);

  /** The wire values with commas between them, to stand in a schema. */
  String json();

  /** The wire values as strings, which is how they stand as the keys of a map. */
  String jsonKeys();
}
