package dev.tenon.agent;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.internal.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps track of one loop's steps. On resuming it replays them: finished steps end in the order in
 * which the loop first saw them, and nothing new begins until the loop has retraced its whole way.
 * Only the loop's thread uses it.
 */
final class StepKeeper {
  private final Scope scope;
  private final @Nullable Recorder recorder;
  private final Past.Steps past;
  private final Map<String, List<Event>> finished;
  private final Deque<String> toSee = new ArrayDeque<>();
  private final Set<String> toRetrace;
  private final Map<String, Runnable> replayed = new LinkedHashMap<>();
  private final Queue<Runnable> deferred = new ArrayDeque<>();
  private final Set<Step<?>> underWay = new HashSet<>();
  private final List<String> parked = new ArrayList<>();
  private final Map<Step<?>, List<Runnable>> followers = new HashMap<>();
  private int ended;

  /** Without a recorder, steps simply start and end. */
  StepKeeper(Scope scope, @Nullable Recorder recorder) {
    this.scope = scope;
    this.recorder = recorder;
    Past whole = recorder == null ? Past.NOTHING : recorder.past();
    this.past = whole.steps(scope.path());
    this.finished = whole.finishedSteps(scope.path());
    this.toRetrace = new LinkedHashSet<>(past.started);
    past.seen.stream().filter(finished::containsKey).forEach(toSee::add);
  }

  /**
   * Starts a step, or takes its result from the journal.
   *
   * @param recorded makes the result from the event that ended the step, or null if that is of
   *     another step
   * @param waits says whether a result only means that a person must decide first
   */
  <T> Step<T> start(
      String path,
      Function<Event, @Nullable T> recorded,
      Predicate<T> waits,
      Consumer<Step<T>> live) {
    Step<T> step = new Step<>(path);
    toRetrace.remove(path);
    List<Event> events = finished.get(path);
    if (events != null) {
      scope.absorb(events);
      replayed.put(
          path,
          () ->
              end(
                  step,
                  Optional.ofNullable(recorded.apply(events.get(events.size() - 1)))
                      .orElseThrow(() -> strayed(path))));
    } else {
      deferred.add(
          () -> {
            if (!past.started.contains(path)) {
              record("step", path);
            }
            step.waitsIf(waits);
            underWay.add(step);
            live.accept(step);
          });
    }
    if (hasRetraced()) {
      startDeferred();
    }
    return step;
  }

  <T> void end(Step<T> step, T result) {
    boolean live = leave(step);
    if (live && recorder != null && step.waitsWith(result)) {
      parked.add(step.path());
      return;
    }
    if (live || (finished.containsKey(step.path()) && !past.seen.contains(step.path()))) {
      record("seen", step.path());
    }
    step.end(ended++, result, null);
  }

  void fail(Step<?> step, Stop failure) {
    leave(step);
    step.end(ended++, null, failure);
  }

  /** Records that the loop follows a newer rule from here, unless its journal went on without. */
  boolean adopts(String path) {
    if (toRetrace.remove(path)) {
      return true;
    }
    if (!hasRetraced() || scope.host().keepsFirstRules()) {
      return false;
    }
    record("step", path);
    return true;
  }

  /** Leaves a step that is still held as it is. */
  void park(Step<?> step) {
    leave(step);
    parked.add(step.path());
  }

  /** Starts a step once another has ended. If that one waits for a person, so does this. */
  void follow(Step<?> first, Step<?> step, Runnable start) {
    if (first.hasEnded()) {
      start.run();
    } else if (parked.contains(first.path())) {
      park(step);
    } else {
      followers
          .computeIfAbsent(first, unused -> new ArrayList<>())
          .add(() -> follow(first, step, start));
    }
  }

  /** Called when the loop would block. True if this got it further, so that it need not. */
  boolean advance() {
    if (!toSee.isEmpty()) {
      String path = toSee.remove();
      Optional.ofNullable(replayed.remove(path)).orElseThrow(() -> strayed(path)).run();
      return true;
    }
    requireRetraced();
    if (!replayed.isEmpty()) {
      requireNonNull(replayed.remove(replayed.keySet().iterator().next())).run();
      return true;
    }
    startDeferred();
    if (underWay.isEmpty() && !parked.isEmpty()) {
      throw new Stop(
          Status.WAITING, "A person must decide before " + Names.list(parked) + " can go on.");
    }
    return false;
  }

  /** Refuses a loop that did not take every step that the journal has. */
  void requireRetraced() {
    if (!toRetrace.isEmpty()) {
      throw strayed(toRetrace.iterator().next());
    }
  }

  /** Stops the whole run, since going on could repeat an effect under another path. */
  Stop refuse(String why) {
    Stop refusal =
        new Stop(
            Status.JOURNAL_FAILED,
            "The run cannot be resumed. "
                + why
                + " Resume it with the agent and tools that it had.");
    scope.chain().get(0).stop(refusal);
    return refusal;
  }

  Stop strayed(String path) {
    return refuse("The agent no longer takes the step " + path + " as its journal has it.");
  }

  /** Whether the step was under way. */
  private boolean leave(Step<?> step) {
    Optional.ofNullable(followers.remove(step)).ifPresent(deferred::addAll);
    return underWay.remove(step);
  }

  private boolean hasRetraced() {
    return toSee.isEmpty() && toRetrace.isEmpty();
  }

  private void startDeferred() {
    for (Runnable start = deferred.poll(); start != null; start = deferred.poll()) {
      start.run();
    }
  }

  private void record(String type, String path) {
    if (recorder != null) {
      scope.record(journal -> journal.step(type, scope.path(), path));
    }
  }
}
