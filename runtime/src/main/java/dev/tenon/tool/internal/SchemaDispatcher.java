package dev.tenon.tool.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolFunction;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.spi.Call;
import dev.tenon.tool.spi.Dispatcher;
import dev.tenon.tool.spi.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tool whose schema is known only at run time. */
final class SchemaDispatcher implements Dispatcher {
  private final ToolSpec spec;
  private final Schema schema;
  private final ToolFunction function;

  SchemaDispatcher(ToolSpec spec, ToolFunction function) {
    this.spec = spec;
    this.function = requireNonNull(function);
    try {
      this.schema = Schema.ofArguments(Json.parse(spec.inputSchema()));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "The input schema of " + spec.name() + " cannot be used: " + e.getMessage(), e);
    }
  }

  @Override
  public List<ToolSpec> specs() {
    return List.of(spec);
  }

  @Override
  public Object owner(@Nullable Object target, String tool) {
    return function;
  }

  @Override
  public ToolResult dispatch(@Nullable Object target, String tool, Call call) throws Exception {
    JsonNode arguments = new SchemaReader().readObject((Node) argumentsOf(call), schema);
    if (!call.mayRun()) {
      return call.refusal();
    }
    ToolResult result = function.call(Json.write(arguments), call.context());
    return requireNonNull(result, "the tool's function returned null");
  }

  private Value argumentsOf(Call call) {
    if (schema.required.size() != 1) {
      return call.arguments();
    }
    String only = schema.required.iterator().next();
    return schema.property(only).takesText() ? call.argumentsOrText(only) : call.argumentsOr(only);
  }
}
