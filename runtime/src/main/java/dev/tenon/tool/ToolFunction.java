package dev.tenon.tool;

/** The body of a tool that is made at run time. */
@FunctionalInterface
public interface ToolFunction {
  /**
   * Runs the tool.
   *
   * @param arguments a JSON object
   */
  ToolResult call(String arguments, ToolContext context) throws Exception;
}
