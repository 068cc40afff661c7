package dev.tenon.tool;

import dev.tenon.tool.json.Exchange;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Tools that read their own arguments, apart from any instance that they run on. It is how
 * generated code gets into a {@link Toolset}. Programs neither call nor implement it.
 */
public interface ToolSource {
  /**
   * The tools, ready to be listed and called.
   *
   * @param target the object whose methods they are, or null where all are static
   */
  static Toolset toolset(ToolSource source, @Nullable Object target) {
    return Toolset.bind(source, target);
  }

  /** Makes the turn of this thread's sequential call last until the work is complete. */
  static void keepTurnUntil(CompletionStage<?> work) {
    Turn.extendOver(work);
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
   * Reads a call's arguments, and runs the tool if the exchange says that it may.
   *
   * @param tool the name that the tool was declared with
   * @param spec the tool as it is offered now, perhaps under another name
   * @return the tool's result, or {@link ToolResult#done} if it did not run
   */
  ToolResult run(
      @Nullable Object target, String tool, ToolSpec spec, Exchange exchange, ToolContext context)
      throws Throwable;
}
