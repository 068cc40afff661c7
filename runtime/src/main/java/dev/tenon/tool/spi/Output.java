package dev.tenon.tool.spi;

import dev.tenon.tool.ToolResult;
import dev.tenon.tool.internal.HiddenProperties;
import dev.tenon.tool.internal.JsonOutput;
import dev.tenon.tool.internal.LooseValues;
import org.jspecify.annotations.Nullable;

/** Compact JSON that generated code writes, within limits of size and depth. */
public interface Output {
  /** Writes one value. It runs the application's getters and adapters, which may throw anything. */
  @FunctionalInterface
  interface Writer {
    /** Writes the value. */
    void writeTo(Output out) throws Throwable;
  }

  /**
   * A typed agent's argument as it goes into a prompt: a string as it is, anything else as JSON.
   *
   * @throws IllegalArgumentException if it cannot be written
   */
  static String promptText(Writer argument) {
    return JsonOutput.promptText(argument);
  }

  /** Whether a value is null or an empty optional. */
  static boolean isAbsent(@Nullable Object value) {
    return LooseValues.isAbsent(value);
  }

  /** Whether a value is absent, or a string, array, collection or map with nothing in it. */
  static boolean isEmpty(@Nullable Object value) {
    return LooseValues.isEmpty(value);
  }

  /** Whether a property of the declared type may be written: the value's class may hide it. */
  static boolean shows(Object value, Class<?> declared, String name, String javaName) {
    return value.getClass() == declared
        || !HiddenProperties.hides(value.getClass(), declared, name, javaName);
  }

  /** Opens an object, or writes null and gives false if the value is null. */
  boolean beginObject(@Nullable Object value);

  /** Closes an object. */
  void endObject();

  /** Opens an array, or writes null and gives false if the value is null. */
  boolean beginArray(@Nullable Object value);

  /** Closes an array. */
  void endArray();

  /** Makes this the first property of the next object. */
  Output tag(String property, String tag);

  /** Starts a property. */
  Output name(String name);

  /** Makes the next value the name of a property. */
  Output key();

  /** Writes null, or a value by its class. Databind is loaded only for one with no wire form. */
  void write(@Nullable Object value);

  /** Writes a constant. */
  <T> void write(Choices<T> choices, @Nullable T constant);

  /** Refuses a value that is none of its union's variants. Null is written. */
  void writeUnlisted(@Nullable Object value);

  /** What was written, as a tool's result. */
  ToolResult toResult();
}
