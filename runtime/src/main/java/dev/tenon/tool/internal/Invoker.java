package dev.tenon.tool.internal;

import dev.tenon.tool.ErrorWording;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolFunction;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.tool.spi.Dispatcher;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One tool of a dispatcher: a function that reads and checks its own arguments. Being a function is
 * its way into a {@link Toolset}, which so needs no public method for generated code.
 */
public final class Invoker implements ToolFunction {
  private final Dispatcher dispatcher;
  private final @Nullable Object target;
  private final ToolSpec declared;

  private Invoker(Dispatcher dispatcher, @Nullable Object target, ToolSpec declared) {
    this.dispatcher = dispatcher;
    this.target = target;
    this.declared = declared;
  }

  /** See {@link Dispatcher#bind}. */
  public static Toolset toolset(Dispatcher dispatcher, @Nullable Object target) {
    List<ToolSpec> specs = dispatcher.specs();
    Toolset[] tools = new Toolset[specs.size()];
    for (int i = 0; i < tools.length; i++) {
      tools[i] = Toolset.of(specs.get(i), new Invoker(dispatcher, target, specs.get(i)));
    }
    return Toolset.join(tools);
  }

  /** The function if it checks its own arguments, else one that holds them to the spec's schema. */
  public static Invoker of(ToolSpec spec, ToolFunction function) {
    return function instanceof Invoker invoker
        ? invoker
        : new Invoker(new SchemaDispatcher(spec, function), null, spec);
  }

  /** The error result for what was thrown around a tool, such as by an interceptor. */
  public static ToolResult failure(
      ToolSpec spec, @Nullable ErrorWording wording, Throwable thrown) {
    return new Invocation(spec, "", ToolContext.empty(), false, wording).failure(thrown);
  }

  @Override
  public ToolResult call(String arguments, ToolContext context) {
    return run(declared, arguments, context, null);
  }

  /** Runs the tool, which the spec may have renamed. A null wording shows exceptions' messages. */
  public ToolResult run(
      ToolSpec spec, String arguments, ToolContext context, @Nullable ErrorWording wording) {
    return dispatch(new Invocation(spec, arguments, context, false, wording));
  }

  /** As {@link #run}, but it ends once the arguments are read. */
  public ToolResult check(
      ToolSpec spec, String arguments, ToolContext context, @Nullable ErrorWording wording) {
    return dispatch(new Invocation(spec, arguments, context, true, wording));
  }

  private ToolResult dispatch(Invocation call) {
    try {
      return dispatcher.dispatch(target, declared.name(), call);
    } catch (Throwable thrown) {
      return call.failure(thrown);
    }
  }
}
