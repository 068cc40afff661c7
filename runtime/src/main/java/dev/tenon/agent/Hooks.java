package dev.tenon.agent;

import dev.tenon.model.ChatModel;
import dev.tenon.model.ModelInterceptor;
import dev.tenon.tool.ErrorWording;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.Toolset;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings that also hold for every agent nested in the one that has them. */
record Hooks(
    List<Listener> listeners,
    List<ModelInterceptor> modelInterceptors,
    List<ToolInterceptor> toolInterceptors,
    List<ThreadCarrier> carriers,
    @Nullable ErrorWording errorWording,
    @Nullable Duration toolTimeout,
    boolean onCallerThread) {

  static final Hooks NONE =
      new Hooks(List.of(), List.of(), List.of(), List.of(), null, null, false);

  /** These hooks inside those of a parent. A hook that both have applies once. */
  Hooks inside(Hooks outer) {
    return new Hooks(
        union(outer.listeners, listeners),
        union(outer.modelInterceptors, modelInterceptors),
        union(outer.toolInterceptors, toolInterceptors),
        union(outer.carriers, carriers),
        errorWording != null ? errorWording : outer.errorWording,
        toolTimeout != null ? toolTimeout : outer.toolTimeout,
        onCallerThread || outer.onCallerThread);
  }

  Hooks plus(List<Listener> more) {
    return new Hooks(more, List.of(), List.of(), List.of(), null, null, false).inside(this);
  }

  /** These hooks inside more interceptors and carriers. */
  Hooks plus(List<ToolInterceptor> interceptors, List<ThreadCarrier> more) {
    return inside(new Hooks(List.of(), List.of(), interceptors, more, null, null, false));
  }

  List<Tracer> tracers() {
    return carriers.stream().filter(Tracer.class::isInstance).map(Tracer.class::cast).toList();
  }

  Toolset around(Toolset tools) {
    Toolset wrapped = errorWording == null ? tools : tools.withErrorWording(errorWording);
    if (toolTimeout != null && !toolTimeout.equals(Limits.FOREVER)) {
      Duration timeout = toolTimeout;
      wrapped =
          wrapped.mapSpecs(
              spec ->
                  spec.timeout().isPresent() || AgentTool.isAgent(spec)
                      ? spec
                      : spec.toBuilder().timeout(timeout).build());
    }
    for (int i = toolInterceptors.size() - 1; i >= 0; i--) {
      wrapped = wrapped.withInterceptor(toolInterceptors.get(i));
    }
    return wrapped;
  }

  ChatModel around(ChatModel model) {
    return modelInterceptors.isEmpty()
        ? model
        : (request, call) -> new ModelChain(model, modelInterceptors, request, call).proceed();
  }

  /** The task with the current thread's state, for another thread to run. */
  Runnable carry(Runnable task) {
    Runnable carried = task;
    for (ThreadCarrier carrier : carriers) {
      carried = carrier.carry(carried);
    }
    return carried;
  }

  private static <T> List<T> union(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
