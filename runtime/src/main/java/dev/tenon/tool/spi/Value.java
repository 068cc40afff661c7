package dev.tenon.tool.spi;

import java.util.function.Function;

/** Tells a typed agent that 0.1.0 generated to be compiled again. See {@link Version}. */
public interface Value {
  /** Throws. */
  @SuppressWarnings("DoNotCallSuggester") // Only class files call it.
  static Object readAnswer(String json, Function<Value, ?> reader) {
    throw Version.refuseCaller();
  }
}
