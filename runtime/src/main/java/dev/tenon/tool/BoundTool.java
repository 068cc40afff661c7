package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Pending;
import dev.tenon.tool.json.Exchange;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One tool of a toolset, with the interceptors that the user has put around it.
 *
 * @param wording null for the default
 */
record BoundTool(
    ToolSpec spec,
    ToolMethod method,
    List<ToolInterceptor> interceptors,
    @Nullable ErrorWording wording) {

  BoundTool with(ToolSpec other) {
    ToolSpec tagged =
        spec.tag(ToolMethod.class)
            .filter(reader -> other.tag(ToolMethod.class).isEmpty())
            .map(reader -> other.toBuilder().tag(ToolMethod.class, reader).build())
            .orElse(other);
    return new BoundTool(tagged, method, interceptors, wording);
  }

  BoundTool with(ErrorWording other) {
    return new BoundTool(spec, method, interceptors, requireNonNull(other));
  }

  BoundTool inside(ToolInterceptor outer) {
    List<ToolInterceptor> all = Stream.concat(Stream.of(outer), interceptors.stream()).toList();
    return new BoundTool(spec, method, all, wording);
  }

  BoundTool insideThoseOf(BoundTool other) {
    Stream<ToolInterceptor> more =
        other.interceptors.stream().filter(outer -> !interceptors.contains(outer));
    return new BoundTool(
        spec, method, Stream.concat(more, interceptors.stream()).toList(), wording);
  }

  ToolResult call(String arguments, ToolContext context) {
    return needsChain(context)
        ? CallChain.call(this, arguments, context)
        : withLostReplyAsTimeout(run(arguments, context));
  }

  Optional<ToolResult> check(String arguments, ToolContext context) {
    boolean isOfPlan = context.find(Pending.class).isPresent();
    return Optional.of(enter(Exchange.toCheck(arguments, isOfPlan), context))
        .filter(ToolResult::isError);
  }

  /** Reads the arguments and runs the method, past all interceptors. */
  ToolResult run(String arguments, ToolContext context) {
    return enter(Exchange.toRun(arguments), context);
  }

  /** The error for what was thrown around the method, such as by an interceptor. */
  ToolResult failure(Throwable thrown) {
    return new ErrorResults(this, interceptors, "").failed(thrown);
  }

  ToolResult withLostReplyAsTimeout(ToolResult result) {
    return result.isError() ? LostReplies.asTimeout(spec, result) : result;
  }

  private boolean needsChain(ToolContext context) {
    return !interceptors.isEmpty()
        || !context.supervisor().equals(CallSupervisor.NONE)
        || spec.requiresApproval()
        || spec.sequential()
        || spec.timeout().isPresent();
  }

  private ToolResult enter(Exchange exchange, ToolContext context) {
    exchange.findFilesBy(new FileFinder(context));
    try {
      ToolResult result = method.run(spec, exchange, context);
      return exchange.isSound() ? marked(result) : errors(exchange).refused(exchange);
    } catch (Throwable thrown) {
      ErrorResults errors = errors(exchange);
      return marked(
          exchange.hasReturned()
              ? errors.unwritable(thrown, exchange.resultPath())
              : errors.failed(thrown));
    }
  }

  private ToolResult marked(ToolResult result) {
    return spec.untrusted() ? result.withUntrustedSources(List.of(spec.name())) : result;
  }

  private ErrorResults errors(Exchange exchange) {
    return new ErrorResults(this, List.of(), exchange.text());
  }

  /** Not a lambda, since linking the first one slows a program's start. */
  private record FileFinder(ToolContext context) implements Function<String, Object> {
    @Override
    public Media apply(String reference) {
      return context.file(reference);
    }
  }
}
