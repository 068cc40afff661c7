package dev.tenon.agent.internal.run;

import dev.tenon.agent.Event;
import dev.tenon.internal.Throttle;
import dev.tenon.tool.Progress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Tells a run's watchers how far its open calls have come. No outcome or journal keeps that. */
final class ProgressReports {
  private final Map<String, Throttle<Progress>> open = new ConcurrentHashMap<>();
  private final Scope scope;
  private final Object lock;
  private final Consumer<Event> watchers;

  ProgressReports(Scope scope, Object lock, Consumer<Event> watchers) {
    this.scope = scope;
    this.lock = lock;
    this.watchers = watchers;
  }

  /** Called under the run's lock before each event is told, so a last report precedes its end. */
  void follow(Event event) {
    String path = event.path();
    // A host with threads of its own has no timer or clock for the tool's threads.
    if (event instanceof Event.ToolStarted && scope.host().hasOrdinaryThreads()) {
      open(path, watchers);
    } else if (event instanceof Event.ToolEnded) {
      close(path);
    }
  }

  void open(String path, Consumer<Event> to) {
    open.put(
        path,
        new Throttle<>(
            lock, report -> to.accept(new Event.ToolProgress(scope.stamp(path), report))));
  }

  void close(String path) {
    if (open.containsKey(path)) {
      open.remove(path).close();
    }
  }

  void report(String path, Progress report) {
    Throttle<Progress> call = open.get(path);
    if (call != null) {
      call.accept(report);
    }
  }
}
