package dev.tenon.tool.spi;

import dev.tenon.tool.ToolFunction;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;

/** The tools of one class. Each reads its arguments, asks {@link Call#mayRun}, and then runs. */
public interface Dispatcher {
  /**
   * Carries out a call.
   *
   * @param tool the name that the tool was declared with, whatever it has been renamed to since
   */
  ToolResult dispatch(String tool, Call call) throws Throwable;

  /** The dispatcher behind {@link dev.tenon.tool.Toolset#of}. */
  static Dispatcher of(ToolSpec spec, ToolFunction function) {
    return new SchemaDispatcher(spec, function);
  }
}
