package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One tool of a toolset, with the interceptors that the user has put around it.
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
    return CallChain.call(this, arguments, context);
  }

  Optional<ToolResult> check(String arguments, ToolContext context) {
    ToolResult result = invoker.check(spec, arguments, context, wording);
    return result.isError() ? Optional.of(result) : Optional.empty();
  }
}
