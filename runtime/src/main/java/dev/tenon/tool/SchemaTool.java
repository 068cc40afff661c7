package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import dev.tenon.tool.json.CompiledSchema;
import dev.tenon.tool.json.Exchange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tool whose schema is known only at run time. */
final class SchemaTool implements ToolSource {
  private final ToolSpec declared;
  private final CompiledSchema schema;
  private final ToolFunction function;

  private SchemaTool(ToolSpec declared, CompiledSchema schema, ToolFunction function) {
    this.declared = declared;
    this.schema = schema;
    this.function = requireNonNull(function);
  }

  static ToolSource of(ToolSpec spec, ToolFunction function) {
    try {
      return new SchemaTool(spec, CompiledSchema.ofArguments(spec.inputSchema()), function);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "The input schema of " + spec.name() + " cannot be used: " + e.getMessage(), e);
    }
  }

  @Override
  public List<ToolSpec> specs() {
    return List.of(declared);
  }

  @Override
  public Object owner(@Nullable Object target, String tool) {
    return function;
  }

  @Override
  public ToolResult run(
      @Nullable Object target, String tool, ToolSpec spec, Exchange exchange, ToolContext context)
      throws Exception {
    String arguments = schema.read(exchange);
    return exchange.mayRun()
        ? requireNonNull(function.call(arguments, context), "the tool's function returned null")
        : ToolResult.done();
  }
}
