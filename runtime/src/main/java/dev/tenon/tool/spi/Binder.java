package dev.tenon.tool.spi;

import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import java.util.concurrent.Callable;

/** Turns the arguments of one tool into a call that is ready to run. Binding has no effect. */
@FunctionalInterface
public interface Binder {
  /**
   * Reads and checks the arguments.
   *
   * @throws BindingException if the tool must not run with them
   */
  Callable<ToolResult> bind(String arguments, ToolContext context) throws BindingException;
}
