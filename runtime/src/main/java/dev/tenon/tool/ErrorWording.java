package dev.tenon.tool;

/** Decides what a model may see of an exception that a tool threw. */
@FunctionalInterface
public interface ErrorWording {
  /**
   * The text of the error result. The result keeps the exception for the application. Credentials
   * in an address are masked, and nothing else is.
   */
  String describe(ToolSpec tool, Throwable thrown);
}
