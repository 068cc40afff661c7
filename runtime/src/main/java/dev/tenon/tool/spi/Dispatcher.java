package dev.tenon.tool.spi;

import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSource;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.tool.json.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * The tools of one class, apart from any instance of it. Each reads its arguments, asks {@link
 * Call#mayRun}, and then runs.
 */
public interface Dispatcher extends ToolSource {
  /**
   * The tools, ready to be listed and called.
   *
   * @param target the object whose methods they are, or null where all are static
   * @throws IllegalStateException if another version of Tenon generated the dispatcher
   */
  static Toolset bind(Dispatcher dispatcher, @Nullable Object target) {
    Version.require(dispatcher.getClass(), dispatcher.version());
    return ToolSource.toolset(dispatcher, target);
  }

  /** The {@link Version} that this was written for. Only the first release did not say. */
  default String version() {
    return Version.FIRST;
  }

  /**
   * What a container calls a tool when another class has one of the same name, such as {@code
   * owners_save}. A tool that was marked by itself keeps its name, and so clashes.
   */
  default String qualifiedName(String tool) {
    return tool;
  }

  /**
   * Carries out a call.
   *
   * @param target the object whose method the tool is, or null where all are static
   * @param tool the name that the tool was declared with, whatever it has been renamed to since
   */
  ToolResult dispatch(@Nullable Object target, String tool, Call call) throws Throwable;

  @Override
  default ToolResult run(
      @Nullable Object target, String tool, ToolSpec spec, Exchange exchange, ToolContext context)
      throws Throwable {
    return dispatch(target, tool, new Call(spec, exchange, context));
  }
}
