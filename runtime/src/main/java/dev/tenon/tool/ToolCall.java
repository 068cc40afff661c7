package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A request to run a tool.
 *
 * @param id ties the result to the call; empty where the model gave none
 * @param name the tool's name
 * @param arguments the arguments as the model wrote them, which may not be valid JSON
 */
public record ToolCall(String id, String name, String arguments) {
  /** Refuses nulls. */
  public ToolCall {
    requireNonNull(id);
    requireNonNull(name);
    requireNonNull(arguments);
  }

  /** A call with no id. */
  public static ToolCall of(String name, String arguments) {
    return new ToolCall("", name, arguments);
  }

  // A record's own equals and hashCode are made on first use, which takes a cold JVM long.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ToolCall call
        && id.equals(call.id)
        && name.equals(call.name)
        && arguments.equals(call.arguments);
  }

  @Override
  public int hashCode() {
    return Objects.hash(id, name, arguments);
  }
}
