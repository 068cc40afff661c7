package dev.tenon.tool.spi;

import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One call on its way through a {@link Dispatcher}. */
public interface Call {
  /** The arguments. */
  Value arguments();

  /** The arguments of a tool with one required parameter, whose value may come bare. */
  Value argumentsOr(String parameter);

  /** As {@link #argumentsOr} where the parameter takes text, which is never read as JSON. */
  Value argumentsOrText(String parameter);

  /** The caller's context. */
  ToolContext context();

  /** A value from the caller's context. Without it, the method may not run. */
  <T> @Nullable T fromContext(Class<T> type);

  /** Whether all that was read is sound, and the method is to run. */
  boolean mayRun();

  /** Why the method may not run. It is no error for a check that found nothing. */
  ToolResult refusal();

  /** As {@link #refusal()}, with what the method would have got, by which calls are compared. */
  ToolResult refusal(@Nullable Object[] arguments);

  /** Waits for a method's result, and throws what it failed with. */
  <T> @Nullable T await(@Nullable CompletionStage<T> stage) throws Throwable;

  /** Notes that the method has returned, and gives the place to write its result. */
  Output returned();

  /** The result of a method, by its value's class. The model reads a string as it is. */
  ToolResult result(@Nullable Object value);
}
