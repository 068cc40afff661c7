package dev.tenon.tool.spi;

import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.tool.internal.Invoker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tools of one class, apart from any instance of it. Each reads its arguments, asks {@link
 * Call#mayRun}, and then runs.
 */
public interface Dispatcher {
  /**
   * The tools, ready to be listed and called.
   *
   * @param target the object whose methods they are, or null where all are static
   */
  static Toolset bind(Dispatcher dispatcher, @Nullable Object target) {
    return Invoker.toolset(dispatcher, target);
  }

  /** The tools, in the order declared. */
  List<ToolSpec> specs();

  /**
   * What a tool's state lives in, where its {@code sequential} calls take turns: the instance, or
   * the class of a static method.
   */
  default Object owner(@Nullable Object target, String tool) {
    return target != null ? target : getClass();
  }

  /**
   * Carries out a call.
   *
   * @param target the object whose method the tool is, or null where all are static
   * @param tool the name that the tool was declared with, whatever it has been renamed to since
   */
  ToolResult dispatch(@Nullable Object target, String tool, Call call) throws Throwable;
}
