package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.spi.Binder;
import dev.tenon.tool.spi.BindingException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** One tool of a toolset, and the way of a call through it: intercept, bind, approve, run. */
record BoundTool(
    ToolSpec spec, Binder binder, List<ToolInterceptor> interceptors, ErrorWording wording) {

  BoundTool(ToolSpec spec, Binder binder) {
    this(spec, binder, List.of(), BoundTool::withMessage);
  }

  BoundTool with(ToolSpec other) {
    return new BoundTool(other, binder, interceptors, wording);
  }

  BoundTool with(ErrorWording other) {
    return new BoundTool(spec, binder, interceptors, other);
  }

  BoundTool inside(ToolInterceptor outer) {
    List<ToolInterceptor> all = Stream.concat(Stream.of(outer), interceptors.stream()).toList();
    return new BoundTool(spec, binder, all, wording);
  }

  ToolResult call(String arguments, ToolContext context) {
    return call(0, arguments, context);
  }

  Optional<ToolResult> check(String arguments, ToolContext context) {
    try {
      Callable<ToolResult> unused = binder.bind(arguments, context);
      return Optional.empty();
    } catch (BindingException | RuntimeException e) {
      return Optional.of(failure(e));
    }
  }

  private ToolResult call(int position, String arguments, ToolContext context) {
    try {
      return position == interceptors.size()
          ? run(arguments, context)
          : requireNonNull(
              interceptors.get(position).intercept(new Link(this, position, arguments, context)),
              "an interceptor returned null");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return failure(e);
    } catch (Exception e) {
      return failure(e);
    }
  }

  private ToolResult run(String arguments, ToolContext context) throws Exception {
    Callable<ToolResult> invocation = binder.bind(arguments, context);
    if (spec.requiresApproval() && !context.approves(spec.name(), arguments)) {
      return ToolResult.error(
          Failure.REFUSED, spec.name() + " did not run: it needs approval of these arguments.");
    }
    Optional<Duration> timeout = spec.timeout();
    return timeout.isPresent()
        ? TimedCall.run(spec, timeout.get(), invocation, context)
        : invocation.call();
  }

  private ToolResult failure(Exception thrown) {
    if (thrown instanceof BindingException) {
      String text = spec.name() + " did not run. " + thrown.getMessage();
      return ToolResult.error(Failure.BAD_ARGUMENTS, text, thrown.getCause());
    }
    try {
      return ToolResult.error(Failure.FAILED, wording.describe(spec, thrown), thrown);
    } catch (RuntimeException brokenHook) {
      // The hook may be there to hide the message, so the message is no fallback.
      return ToolResult.error(Failure.FAILED, spec.name() + " failed.", thrown);
    }
  }

  private static String withMessage(ToolSpec spec, Throwable thrown) {
    return spec.name() + " failed: " + Texts.messageOf(thrown);
  }

  private record Link(BoundTool tool, int position, String arguments, ToolContext context)
      implements ToolInterceptor.Chain {
    @Override
    public ToolSpec spec() {
      return tool.spec;
    }

    @Override
    public ToolResult proceed(String arguments, ToolContext context) {
      return tool.call(position + 1, arguments, context);
    }
  }
}
