package dev.tenon.tool.spi;

import dev.tenon.tool.Media;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.json.Exchange;
import dev.tenon.tool.json.Output;
import dev.tenon.tool.json.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One call on its way through a {@link Dispatcher}. */
public final class Call {
  private final ToolSpec spec;
  private final Exchange exchange;
  private final ToolContext context;

  Call(ToolSpec spec, Exchange exchange, ToolContext context) {
    this.spec = spec;
    this.exchange = exchange;
    this.context = context;
  }

  /** The arguments. */
  public Value arguments() {
    return exchange.arguments();
  }

  /** The arguments of a tool with one required parameter, whose value may come bare. */
  public Value argumentsOr(String parameter) {
    return exchange.argumentsOr(parameter, /* takesText= */ false);
  }

  /** As {@link #argumentsOr} where the parameter takes text, which is never read as JSON. */
  public Value argumentsOrText(String parameter) {
    return exchange.argumentsOr(parameter, /* takesText= */ true);
  }

  /** The caller's context. */
  public ToolContext context() {
    return context;
  }

  /** A value from the caller's context. Without it, the method may not run. */
  public <T> @Nullable T fromContext(Class<T> type) {
    T value = context.find(type).orElse(null);
    if (value == null) {
      exchange.lack(type);
    }
    return value;
  }

  /** Whether all that was read is sound, and the method is to run. */
  public boolean mayRun() {
    return exchange.mayRun();
  }

  /** Ends a call that may not run, with what the method would have got, to compare calls by. */
  public ToolResult notRun(@Nullable Object[] arguments) {
    exchange.keep(arguments);
    return ToolResult.done();
  }

  /** Waits for a method's result, and throws what it failed with. */
  public <T> @Nullable T await(@Nullable CompletionStage<T> stage) throws Throwable {
    return stage == null ? null : Stages.await(stage, spec.sequential());
  }

  /** The value in a future, a {@code Mono}, a response or a library's optional. */
  public @Nullable Object valueIn(@Nullable Object wrapper) throws Throwable {
    return wrapper == null ? null : wrappers().valueIn(wrapper);
  }

  /** All that a stream, an iterator or a publisher gives. */
  public @Nullable Object itemsIn(@Nullable Object source) throws Throwable {
    return source == null ? null : wrappers().itemsIn(source);
  }

  /** What is in a result that is declared as {@code Object}, if it is any of those. */
  public @Nullable Object unwrap(@Nullable Object result) throws Throwable {
    return result instanceof String || result instanceof Number || result instanceof Map
        ? result
        : wrappers().unwrap(result);
  }

  /** Says what the tool hides and shows, for the classes that only its result will tell. */
  public void hideAndShow(List<String> hide, List<String> show) {
    exchange.hideAndShow(hide, show);
  }

  /** Says which {@code @JsonView} holds, for the classes that only the result will tell. */
  public void view(Class<?> view) {
    exchange.view(view);
  }

  /** Notes that the method has returned, and gives the place to write its result. */
  public Output returned() {
    exchange.returned();
    return exchange.startResult();
  }

  /** The result that has been written. */
  public ToolResult written(Output out) {
    return ToolResult.ofJson(Output.withinLimit(out.toString())).withMedia(out.files(Media.class));
  }

  /** The result of a method, by its value's class. The model reads a string as it is. */
  public ToolResult result(@Nullable Object value) {
    exchange.returned();
    if (value instanceof CharSequence text) {
      return ToolResult.ofText(Output.withinLimit(text.toString()));
    } else if (value instanceof Integer || value instanceof Long) {
      return ToolResult.ofJson(value.toString());
    } else if (value instanceof Optional<?> optional) {
      return result(optional.orElse(null));
    } else if (value instanceof Media file) {
      return ToolResult.of(file);
    } else if (value instanceof ToolResult result) {
      return result;
    }
    Output out = exchange.startResult();
    out.write(value);
    return written(out);
  }

  private Wrappers wrappers() {
    return new Wrappers(spec.sequential(), exchange);
  }
}
