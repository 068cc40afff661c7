package dev.tenon.tool;

import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Pending;
import dev.tenon.tool.json.Exchange;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Enters one tool of a source. In each method the spec may have renamed the tool, and a null
 * wording is the default.
 *
 * @param tool the name that the tool was declared with
 */
record Invoker(ToolSource source, @Nullable Object target, String tool) {

  /** The spec, tagged with a way to read this tool's Java arguments that holds no instance. */
  ToolSpec tagged(ToolSpec spec) {
    return source instanceof SchemaTool || spec.tag(Invoker.class).isPresent()
        ? spec
        : spec.toBuilder().tag(Invoker.class, new Invoker(source, null, tool)).build();
  }

  Object owner() {
    return source.owner(target, tool);
  }

  ToolResult run(
      ToolSpec spec, String arguments, ToolContext context, @Nullable ErrorWording wording) {
    return enter(spec, Exchange.toRun(arguments), context, wording);
  }

  /** As {@link #run}, but it ends once the arguments are read. */
  ToolResult check(
      ToolSpec spec, String arguments, ToolContext context, @Nullable ErrorWording wording) {
    boolean isOfPlan = context.find(Pending.class).isPresent();
    return enter(spec, Exchange.toCheck(arguments, isOfPlan), context, wording);
  }

  /** What the tool's method would be given, as a value to compare. Faults are not reported. */
  Optional<Object> javaMeaning(ToolSpec spec, String arguments) {
    Exchange exchange = Exchange.toCheck(arguments, /* isOfPlan= */ true); // It reads no clock.
    try {
      source.run(target, tool, spec, exchange, ToolContext.empty());
    } catch (Throwable thrown) {
      Disclosure.admit(thrown);
    }
    return exchange.javaMeaning();
  }

  /** The error for what was thrown around the tool, such as by one of these interceptors. */
  ToolResult failure(
      ToolSpec spec,
      @Nullable ErrorWording wording,
      List<ToolInterceptor> interceptors,
      Throwable thrown) {
    return new ErrorResults(this, interceptors, spec, "", wording).failed(thrown);
  }

  private ToolResult enter(
      ToolSpec spec, Exchange exchange, ToolContext context, @Nullable ErrorWording wording) {
    try {
      ToolResult result = source.run(target, tool, spec, exchange, context);
      return exchange.isSound() ? result : errors(spec, exchange, wording).refused(exchange);
    } catch (Throwable thrown) {
      ErrorResults errors = errors(spec, exchange, wording);
      return exchange.hasReturned() ? errors.unwritable(thrown) : errors.failed(thrown);
    }
  }

  private ErrorResults errors(ToolSpec spec, Exchange exchange, @Nullable ErrorWording wording) {
    return new ErrorResults(this, List.of(), spec, exchange.text(), wording);
  }
}
