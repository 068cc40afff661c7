package dev.tenon.tool.spi;

/** Tells a typed agent that 0.1.0 generated to be compiled again. See {@link Version}. */
public interface Output {
  /** Is never called. */
  interface Writer {}

  /** Throws. */
  @SuppressWarnings("DoNotCallSuggester") // Only class files call it.
  static String promptText(Writer argument) {
    throw Version.refuseCaller();
  }
}
