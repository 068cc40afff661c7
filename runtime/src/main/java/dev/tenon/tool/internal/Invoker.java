package dev.tenon.tool.internal;

import dev.tenon.internal.Pending;
import dev.tenon.tool.ErrorWording;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolFunction;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.tool.spi.Dispatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One tool of a dispatcher: a function that reads and checks its own arguments. Being a function is
 * its way into a {@link Toolset}, which so needs no public method for generated code.
 */
public final class Invoker implements ToolFunction {
  private final Dispatcher dispatcher;
  private final @Nullable Object target;
  private final ToolSpec declared;

  /** The classes of the interceptors around it, whose exceptions are the application's too. */
  private final List<Class<?>> around;

  /** A tag on a spec: the reader of its Java arguments, without the instance. */
  private record Reader(Invoker invoker) {}

  /** In the context of a check whose arguments are only read to be compared. */
  enum Comparing {
    CALLS
  }

  private Invoker(
      Dispatcher dispatcher, @Nullable Object target, ToolSpec declared, List<Class<?>> around) {
    this.around = around;
    this.dispatcher = dispatcher;
    this.target = target;
    this.declared = declared;
  }

  /** See {@link Dispatcher#bind}. */
  public static Toolset toolset(Dispatcher dispatcher, @Nullable Object target) {
    List<ToolSpec> specs = dispatcher.specs();
    Toolset[] tools = new Toolset[specs.size()];
    for (int i = 0; i < tools.length; i++) {
      Invoker invoker = new Invoker(dispatcher, target, specs.get(i), List.of());
      tools[i] = Toolset.of(invoker.tagged(specs.get(i)), invoker);
    }
    return Toolset.join(tools);
  }

  /** The function if it checks its own arguments, else one that holds them to the spec's schema. */
  public static Invoker of(ToolSpec spec, ToolFunction function) {
    return function instanceof Invoker invoker
        ? invoker
        : new Invoker(new SchemaDispatcher(spec, function), null, spec, List.of());
  }

  /** What the tool's method would be given, if it is generated and takes these arguments. */
  static Optional<@Nullable Object[]> javaArguments(ToolSpec spec, String arguments) {
    Invoker reader = spec.tag(Reader.class).map(Reader::invoker).orElse(null);
    if (reader == null) {
      return Optional.empty();
    }
    // As in the check of a plan, no clock is read.
    ToolContext context =
        ToolContext.of(Pending.class, Pending.ALLOWED).with(Comparing.class, Comparing.CALLS);
    Invocation call = new Invocation(reader, spec, arguments, context, true, null);
    reader.dispatch(call);
    return call.read();
  }

  /** The spec with what {@link CallMeaning} needs to read this tool's arguments. */
  public ToolSpec tagged(ToolSpec spec) {
    if (dispatcher instanceof SchemaDispatcher || spec.tag(Reader.class).isPresent()) {
      return spec;
    }
    Reader reader = new Reader(new Invoker(dispatcher, null, declared, List.of()));
    return spec.toBuilder().tag(Reader.class, reader).build();
  }

  /** See {@link Dispatcher#owner}. */
  public Object owner() {
    return dispatcher.owner(target, declared.name());
  }

  /** The error result for what was thrown around the tool, such as by one of these interceptors. */
  public ToolResult failure(
      ToolSpec spec,
      @Nullable ErrorWording wording,
      List<ToolInterceptor> interceptors,
      Throwable thrown) {
    List<Class<?>> classes = interceptors.stream().<Class<?>>map(Object::getClass).toList();
    Invoker inside = new Invoker(dispatcher, target, declared, classes);
    return new Invocation(inside, spec, "", ToolContext.empty(), false, wording).failure(thrown);
  }

  /** Classes of the application that the tool belongs to. */
  List<Class<?>> ownClasses() {
    List<Class<?>> classes = new ArrayList<>(around);
    classes.add(dispatcher.getClass());
    try {
      Object owner = owner();
      classes.add(owner instanceof Class<?> type ? type : owner.getClass());
    } catch (RuntimeException noInstance) {
      // A container cannot make it, which is likely the very failure that needs words.
    }
    return classes;
  }

  @Override
  public ToolResult call(String arguments, ToolContext context) {
    return run(declared, arguments, context, null);
  }

  /** Runs the tool, which the spec may have renamed. A null wording is the default. */
  public ToolResult run(
      ToolSpec spec, String arguments, ToolContext context, @Nullable ErrorWording wording) {
    return dispatch(new Invocation(this, spec, arguments, context, false, wording));
  }

  /** As {@link #run}, but it ends once the arguments are read. */
  public ToolResult check(
      ToolSpec spec, String arguments, ToolContext context, @Nullable ErrorWording wording) {
    return dispatch(new Invocation(this, spec, arguments, context, true, wording));
  }

  private ToolResult dispatch(Invocation call) {
    try {
      return dispatcher.dispatch(target, declared.name(), call);
    } catch (Throwable thrown) {
      return call.failure(thrown);
    }
  }
}
