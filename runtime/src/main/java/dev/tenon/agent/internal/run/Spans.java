package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Event;
import dev.tenon.agent.Tracer;
import dev.tenon.agent.Tracer.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells one run's tracers what begins and ends in it. */
final class Spans {

  private final List<Tracer> tracers;
  private final String runId;
  private final @Nullable String conversation;
  private final boolean resumed;

  /** By path. Nested runs share it. */
  private final Map<String, Map<Tracer, Span>> open;

  Spans(Placement place, String runId, @Nullable String conversation) {
    Scope parent = place.parent();
    Spans outer = parent == null ? null : parent.spans();
    this.tracers =
        place.hooks().carriers().stream()
            .filter(Tracer.class::isInstance)
            .map(Tracer.class::cast)
            .toList();
    this.open = outer == null ? new ConcurrentHashMap<>() : outer.open;
    this.runId = runId;
    this.conversation = conversation != null || outer == null ? conversation : outer.conversation;
    this.resumed = outer == null ? place.recorder().isResumed() : outer.resumed;
  }

  /** Called under the run's lock, so a span that has started is always found by its end. */
  void tell(Event event) {
    if (tracers.isEmpty()) {
      return;
    }
    if (event instanceof Event.Ended ended) {
      open.getOrDefault(event.path(), Map.of()).values().forEach(s -> safely(() -> s.end(ended)));
      open.remove(event.path());
    } else if (event instanceof Event.Note note) {
      nearest(event.path()).values().forEach(span -> safely(() -> span.note(note)));
    } else if (event instanceof Event.ToolProgress report) {
      nearest(event.path()).values().forEach(span -> safely(() -> span.progress(report)));
    } else {
      Map<Tracer, Span> parents = nearest(event.path());
      Map<Tracer, Span> spans = new LinkedHashMap<>();
      for (Tracer tracer : tracers) {
        Tracer.Start start =
            new Tracer.Start(event, parents.get(tracer), runId, conversation, resumed);
        safely(() -> spans.put(tracer, requireNonNull(tracer.start(start))));
      }
      open.put(event.path(), spans);
    }
  }

  /** Does the work of a run or step with its spans current. */
  <T> T within(String path, Supplier<T> work) {
    if (tracers.isEmpty()) {
      return work.get();
    }
    Deque<Runnable> exits = new ArrayDeque<>();
    try {
      nearest(path).values().forEach(span -> safely(() -> exits.push(span.enter())));
      return work.get();
    } finally {
      exits.forEach(Spans::safely);
    }
  }

  private Map<Tracer, Span> nearest(String path) {
    for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
      Map<Tracer, Span> spans = open.get(path.substring(0, end));
      if (spans != null) {
        return spans;
      }
    }
    return Map.of();
  }

  private static void safely(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException e) {
      System.getLogger("dev.tenon").log(System.Logger.Level.WARNING, "A tracer failed", e);
    }
  }
}
