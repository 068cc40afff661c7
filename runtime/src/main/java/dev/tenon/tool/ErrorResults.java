package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Disclosure;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.json.Exchange;
import dev.tenon.tool.json.Output;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells a model what went wrong with one call. An error such as running out of memory is thrown on.
 *
 * @param around interceptors, whose exceptions are the application's too
 * @param wording what a model may see of an exception, or null for the default
 */
record ErrorResults(
    Invoker invoker,
    List<ToolInterceptor> around,
    ToolSpec spec,
    String arguments,
    @Nullable ErrorWording wording) {

  /** The arguments or the context would not do. */
  ToolResult refused(Exchange exchange) {
    Class<?> lacking = exchange.lacking().orElse(null);
    String why =
        lacking == null
            ? ". " + exchange.describeFaults(this::words)
            : ": the application must put a " + lacking.getSimpleName() + " in the call's context.";
    Failure failure = lacking == null ? Failure.BAD_ARGUMENTS : Failure.REFUSED;
    return ToolResult.error(failure, spec.name() + " did not run" + why, exchange.cause());
  }

  /** The tool threw. */
  ToolResult failed(Throwable thrown) {
    Disclosure.admit(thrown);
    String words = words(thrown);
    String text = wording == null ? spec.name() + " failed: " + words : words;
    return ToolResult.error(Failure.FAILED, text, thrown);
  }

  /** The tool returned, and writing its result threw. */
  ToolResult unwritable(Throwable thrown) {
    Disclosure.admit(thrown);
    String why = thrown instanceof Output.Unwritable ? thrown.getMessage() : words(thrown);
    String text = spec.name() + " did run, but its result cannot be written: " + why;
    return ToolResult.error(Failure.UNWRITABLE_RESULT, text, thrown);
  }

  private String words(Throwable thrown) {
    if (wording == null) {
      return new Disclosure(spec.name(), arguments, ownClasses()).words(thrown);
    }
    try {
      return requireNonNull(wording.describe(spec, thrown));
    } catch (RuntimeException brokenHook) {
      // The hook may be there to hide the message, so the message is no fallback.
      return spec.name() + " failed.";
    }
  }

  /** Classes of the application that the tool belongs to. */
  private List<Class<?>> ownClasses() {
    List<Class<?>> classes = new ArrayList<>(List.of(invoker.source().getClass()));
    around.forEach(interceptor -> classes.add(interceptor.getClass()));
    try {
      Object owner = invoker.owner();
      classes.add(owner instanceof Class<?> type ? type : owner.getClass());
    } catch (RuntimeException noInstance) {
      // A container cannot make it, which is likely the very failure that needs words.
    }
    return classes;
  }
}
