package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A request to run a tool. */
public final class ToolCall {
  private final String id;
  private final String name;
  private final String arguments;

  private ToolCall(String id, String name, String arguments) {
    this.id = requireNonNull(id);
    this.name = requireNonNull(name);
    this.arguments = requireNonNull(arguments);
  }

  /** A call with no id. */
  public static ToolCall of(String name, String arguments) {
    return new ToolCall("", name, arguments);
  }

  /** A call with an id. */
  public static ToolCall of(String id, String name, String arguments) {
    return new ToolCall(id, name, arguments);
  }

  /** What ties the result to the call. It is empty where the model gave none. */
  public String id() {
    return id;
  }

  /** The tool's name. */
  public String name() {
    return name;
  }

  /** The arguments as the model wrote them, which may not be valid JSON. */
  public String arguments() {
    return arguments;
  }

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

  @Override
  public String toString() {
    return (id.isEmpty() ? "" : id + ": ") + name + " " + arguments;
  }
}
