package dev.tenon.agent;

import dev.tenon.model.ModelInterceptor;
import dev.tenon.tool.ErrorWording;
import dev.tenon.tool.ToolInterceptor;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings of an agent that also hold for every agent nested in it. A release may add to them,
 * so make one with {@link #of}.
 *
 * @param listeners see {@link AgentBuilder#listener}
 * @param modelInterceptors the outermost first
 * @param toolInterceptors the outermost first
 * @param carriers with the tracers among them
 * @param errorWording null for each toolset's own
 * @param toolTimeout null where none was set
 * @param onCallerThread see {@link AgentBuilder#toolsOnCallerThread}
 * @param trustsAllResults see {@link AgentBuilder#trustAllResults}
 * @param guardrails of which only those on calls hold for nested agents
 */
public record Hooks(
    List<Listener> listeners,
    List<ModelInterceptor> modelInterceptors,
    List<ToolInterceptor> toolInterceptors,
    List<ThreadCarrier> carriers,
    @Nullable ErrorWording errorWording,
    @Nullable Duration toolTimeout,
    boolean onCallerThread,
    boolean trustsAllResults,
    Guardrails guardrails) {
  /** Hooks that change nothing. */
  public static final Hooks NONE = of(List.of(), List.of());

  /** Only these interceptors and carriers, as for {@link Agent#inside}. */
  public static Hooks of(List<ToolInterceptor> interceptors, List<ThreadCarrier> carriers) {
    return new Hooks(
        List.of(),
        List.of(),
        List.copyOf(interceptors),
        List.copyOf(carriers),
        null,
        null,
        false,
        false,
        Guardrails.NONE);
  }

  /** These hooks inside those of a parent. A hook that both have applies once. */
  public Hooks inside(Hooks outer) {
    return new Hooks(
        union(outer.listeners, listeners),
        union(outer.modelInterceptors, modelInterceptors),
        union(outer.toolInterceptors, toolInterceptors),
        union(outer.carriers, carriers),
        errorWording != null ? errorWording : outer.errorWording,
        toolTimeout != null ? toolTimeout : outer.toolTimeout,
        onCallerThread || outer.onCallerThread,
        trustsAllResults || outer.trustsAllResults,
        guardrails.inside(outer.guardrails));
  }

  /** These hooks with more listeners. */
  public Hooks plus(List<Listener> more) {
    return new Hooks(more, List.of(), List.of(), List.of(), null, null, false, false, guardrails)
        .inside(this);
  }

  /** The task with the current thread's state, for another thread to run. */
  public Runnable carry(Runnable task) {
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
