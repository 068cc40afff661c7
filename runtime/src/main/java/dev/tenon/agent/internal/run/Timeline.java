package dev.tenon.agent.internal.run;

import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What happens in one run: each event is kept, written to the journal and told to the watchers.
 *
 * <p>A tree of runs shares the lock. It puts all that happens in one order, which is the journal's,
 * and is held while that is written.
 */
final class Timeline {
  private final Object lock;
  private final Scope scope;
  private final Recorder recorder;
  private final Listeners listeners;
  private final ProgressReports progress;
  private final List<Event> events = new ArrayList<>();
  private final Map<String, Function<Stop, Event>> openSteps = new LinkedHashMap<>();

  Timeline(Scope scope, Object lock, Recorder recorder, @Nullable Timeline parent) {
    this.lock = lock;
    this.scope = scope;
    this.recorder = recorder;
    this.listeners =
        new Listeners(scope.hooks().listeners(), parent == null ? null : parent.listeners);
    this.progress = new ProgressReports(scope, lock, this::tell);
  }

  /** This run's, and those of the runs nested in it. */
  List<Event> events() {
    synchronized (lock) {
      return List.copyOf(events);
    }
  }

  Listeners listeners() {
    return listeners;
  }

  ProgressReports progress() {
    return progress;
  }

  /** See {@link Scope#record}. */
  void record(Runnable write) {
    synchronized (lock) {
      try {
        write.run();
      } catch (JournalException e) {
        scope.stopAll(new Stop(Status.JOURNAL_FAILED, Texts.messageOf(e), e));
      }
    }
  }

  void note(String path, Function<Event.Stamp, Event.Note> note) {
    synchronized (lock) {
      scope.throwIfStopped();
      publish(note.apply(scope.stamp(path)));
    }
  }

  /**
   * Begins a step once its record is stored, unless the run has stopped by then. The function ends
   * it if the run ends first.
   */
  void begin(Event started, @Nullable ToolCall effect, Function<Stop, Event> cutShort) {
    synchronized (lock) {
      scope.throwIfStopped();
      openSteps.put(started.path(), cutShort);
      publish(started);
      if (!scope.halt().admit(started.path(), effect)) {
        if (started instanceof Event.ToolStarted call) {
          withdraw(call);
        }
        scope.throwIfStopped();
      }
    }
  }

  void end(Event.Ended ended, Usage usage, boolean effectKnown) {
    synchronized (lock) {
      if (openSteps.remove(ended.path()) == null) {
        pay(ended.path(), usage); // The runs above may still be going.
        return;
      }
      scope.chain().forEach(run -> run.budget().add(usage));
      if (effectKnown) {
        scope.halt().settle(ended.path());
      }
      publish(ended);
    }
  }

  /** Counts usage that no model call of the run ends with. */
  void pay(String path, Usage usage) {
    if (!usage.equals(Usage.NONE) || usage.isIncomplete()) {
      synchronized (lock) {
        scope.chain().forEach(run -> run.budget().add(usage));
        record(() -> recorder.paid(path, usage));
      }
    }
  }

  /** Counts what an earlier attempt at the run did. Listeners were told of it then. */
  void absorb(List<Event> past) {
    scope.files().holdPast(past);
    synchronized (lock) {
      for (Scope run : scope.chain()) {
        run.timeline().events.addAll(past);
        past.forEach(run.budget()::addPast);
      }
    }
  }

  /** The caller holds the lock. */
  void endOpenSteps(Stop cut) {
    openSteps.values().forEach(cutShort -> publish(cutShort.apply(cut)));
    openSteps.clear();
  }

  /** The caller holds the lock. */
  void publish(Event event) {
    progress.follow(event);
    scope.chain().forEach(run -> run.timeline().events.add(event));
    if (!recorder.isRepeated(event, scope.path())) {
      record(() -> recorder.event(event, scope.path()));
      if (!scope.host().isReplaying()) {
        tell(event);
      }
    }
  }

  /** The call has its record, but the run stopped while that was written, or could not write it. */
  private void withdraw(Event.ToolStarted call) {
    record(() -> recorder.withdraw(call, scope.path()));
    openSteps.put(
        call.path(),
        cut -> {
          ToolResult refused =
              ToolResult.error(ToolResult.Failure.REFUSED, "It did not run. " + cut.reason());
          return new Event.ToolEnded(call, scope.now(), refused, Event.ToolEnded.State.UNFINISHED);
        });
  }

  private void tell(Event event) {
    scope.spans().tell(event);
    listeners.tell(event);
  }
}
