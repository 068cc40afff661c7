package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import dev.tenon.tool.internal.Invoker;
import dev.tenon.tool.internal.LostReplies;
import dev.tenon.tool.internal.Turn;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One tool of a toolset, and the way of a call through it: intercept, approve, wait, run.
 *
 * @param wording null for the default
 */
record BoundTool(
    ToolSpec spec,
    Invoker invoker,
    List<ToolInterceptor> interceptors,
    @Nullable ErrorWording wording) {

  BoundTool with(ToolSpec other) {
    return new BoundTool(invoker.tagged(other), invoker, interceptors, wording);
  }

  BoundTool with(ErrorWording other) {
    return new BoundTool(spec, invoker, interceptors, requireNonNull(other));
  }

  BoundTool inside(ToolInterceptor outer) {
    List<ToolInterceptor> all = Stream.concat(Stream.of(outer), interceptors.stream()).toList();
    return new BoundTool(spec, invoker, all, wording);
  }

  BoundTool insideThoseOf(BoundTool other) {
    Stream<ToolInterceptor> more =
        other.interceptors.stream().filter(outer -> !interceptors.contains(outer));
    return new BoundTool(
        spec, invoker, Stream.concat(more, interceptors.stream()).toList(), wording);
  }

  ToolResult call(String arguments, ToolContext context) {
    return call(0, arguments, context);
  }

  Optional<ToolResult> check(String arguments, ToolContext context) {
    ToolResult result = invoker.check(spec, arguments, context, wording);
    return result.isError() ? Optional.of(result) : Optional.empty();
  }

  private ToolResult call(int position, String arguments, ToolContext context) {
    ToolResult result;
    try {
      result =
          position == interceptors.size()
              ? run(arguments, context)
              : requireNonNull(
                  interceptors
                      .get(position)
                      .intercept(new Link(this, position, arguments, context)),
                  "an interceptor returned null");
    } catch (Throwable thrown) {
      result = invoker.failure(spec, wording, interceptors, thrown);
    }
    return LostReplies.asTimeout(spec, result);
  }

  private ToolResult run(String arguments, ToolContext context) throws Exception {
    if (spec.requiresApproval() && !context.approves(spec.name(), arguments)) {
      context.supervisor().lacksApproval();
      String text = spec.name() + " did not run: it needs approval of these arguments.";
      return check(arguments, context)
          .orElse(ToolResult.awaitingApproval(text, ToolCall.of(spec.name(), arguments)));
    }
    if (spec.sequential()) {
      return inTurn(arguments, context);
    }
    // The first lambda takes a cold JVM long.
    return timed(
        new Callable<>() {
          @Override
          public ToolResult call() throws Exception {
            return invoker.run(spec, arguments, context, wording);
          }
        },
        context);
  }

  /** The wait for the turn does not count towards the timeout. */
  private ToolResult inTurn(String arguments, ToolContext context) throws Exception {
    try (Turn turn = Turn.take(invoker.owner(), spec, context)) {
      ToolContext within = context.with(Turn.class, turn);
      return timed(() -> turn.during(() -> invoker.run(spec, arguments, within, wording)), context);
    } catch (Turn.Missed missed) {
      return missed.toResult(spec);
    }
  }

  private ToolResult timed(Callable<ToolResult> invocation, ToolContext context) throws Exception {
    Optional<Duration> timeout = spec.timeout();
    return context
        .supervisor()
        .around(
            timeout.isPresent()
                ? () -> TimedCall.run(spec, timeout.get(), invocation, context)
                : invocation);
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

    @Override
    public ToolResult proceedIfApproved() {
      return tool.with(tool.spec.toBuilder().requiresApproval(true).build())
          .call(position + 1, arguments, context);
    }
  }
}
