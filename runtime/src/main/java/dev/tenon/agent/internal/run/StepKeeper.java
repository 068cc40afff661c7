package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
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
  private final Replay.Steps journal;
  private final Map<String, Runnable> replayed = new LinkedHashMap<>();
  private final Queue<Runnable> deferred = new ArrayDeque<>();
  private final Set<StartedStep<?>> underWay = new HashSet<>();
  private final List<String> parked = new ArrayList<>();
  private final Map<StartedStep<?>, List<Runnable>> followers = new HashMap<>();
  private int ended;

  StepKeeper(Scope scope) {
    this.scope = scope;
    this.journal = scope.replay().steps();
  }

  /**
   * Starts a step, or takes its result from the journal.
   *
   * @param recorded makes the result from the event that ended the step, or null if that is of
   *     another step
   * @param waits says whether a result only means that a person must decide first
   */
  <T> StartedStep<T> start(
      String path,
      Function<Event, @Nullable T> recorded,
      Predicate<T> waits,
      Consumer<StartedStep<T>> live) {
    StartedStep<T> step = new StartedStep<>(path);
    List<Event> events = journal.retrace(path);
    if (!events.isEmpty()) {
      scope.timeline().absorb(events);
      replayed.put(
          path,
          () ->
              end(
                  step,
                  Optional.ofNullable(recorded.apply(events.get(events.size() - 1)))
                      .orElseThrow(() -> scope.strayed(path))));
    } else {
      deferred.add(
          () -> {
            journal.started(path);
            step.waitsIf(waits);
            underWay.add(step);
            live.accept(step);
          });
    }
    if (journal.hasRetraced()) {
      startDeferred();
    }
    return step;
  }

  <T> void end(StartedStep<T> step, T result) {
    boolean live = leave(step);
    if (live && journal.areKept() && step.waitsWith(result)) {
      parked.add(step.path());
      return;
    }
    journal.seen(step.path(), live);
    step.end(ended++, result, null);
  }

  void fail(StartedStep<?> step, Stop failure) {
    leave(step);
    step.end(ended++, null, failure);
  }

  /** Whether no other step is under way, or about to be. */
  boolean isAlone(StartedStep<?> step) {
    return underWay.size() == 1 && underWay.contains(step) && deferred.isEmpty();
  }

  /** Records that the loop follows a newer rule from here, unless its journal went on without. */
  boolean adopts(String path) {
    if (journal.retraceRule(path)) {
      return true;
    }
    if (!journal.hasRetraced() || scope.host().keepsFirstRules()) {
      return false;
    }
    journal.started(path);
    return true;
  }

  /** Leaves a step that is still held as it is. */
  void park(StartedStep<?> step) {
    leave(step);
    parked.add(step.path());
  }

  /** Starts a step once another has ended. If that one waits for a person, so does this. */
  void follow(StartedStep<?> first, StartedStep<?> step, Runnable start) {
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
    String path = journal.nextSeen().orElse(null);
    if (path != null) {
      Optional.ofNullable(replayed.remove(path)).orElseThrow(() -> scope.strayed(path)).run();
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
    Optional<String> missed = journal.missed();
    if (missed.isPresent()) {
      throw scope.strayed(missed.get());
    }
  }

  /** Whether the step was under way. */
  private boolean leave(StartedStep<?> step) {
    Optional.ofNullable(followers.remove(step)).ifPresent(deferred::addAll);
    return underWay.remove(step);
  }

  private void startDeferred() {
    for (Runnable start = deferred.poll(); start != null; start = deferred.poll()) {
      start.run();
    }
  }
}
