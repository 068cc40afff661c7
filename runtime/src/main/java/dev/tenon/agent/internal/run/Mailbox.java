package dev.tenon.agent.internal.run;

import dev.tenon.agent.Step;
import dev.tenon.model.Cancellation;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a loop waits. Steps post what they have for it, and the loop's own thread takes it in, so a
 * loop sees its steps end one at a time, in one order, and needs no locks.
 */
final class Mailbox implements Executor {
  private static final Comparator<Step<?>> BY_END =
      Comparator.comparingInt(step -> ((StartedStep<?>) step).endOrder());

  private final BlockingDeque<Runnable> posted = new LinkedBlockingDeque<>();
  private final Scope scope;
  private final StepKeeper steps;
  private @Nullable Executor loopThread;
  private @Nullable String awaitedPath;

  Mailbox(Scope scope) {
    this.scope = scope;
    this.steps = new StepKeeper(scope);
    scope.cancellation().onCancel(() -> posted.add(() -> {}));
  }

  StepKeeper steps() {
    return steps;
  }

  /** Has the loop's thread run this while it waits. */
  @Override
  public void execute(Runnable task) {
    posted.add(task);
  }

  /** For a loop that has a thread of its own. */
  void runLoneStepsOn(Executor thread) {
    loopThread = thread;
  }

  /** The loop's own thread, if it has nothing to do but wait for this step. Else another. */
  Executor threadFor(StartedStep<?> step) {
    return loopThread != null && step.path().equals(awaitedPath) && steps.isAlone(step)
        ? loopThread
        : scope.host().threads();
  }

  /** Does the work whose result, or failure, ends the step. */
  <T> void launch(StartedStep<T> step, Supplier<T> work) {
    threadFor(step).execute(job(step, work, result -> result));
  }

  /** The work of a step, with a last part that runs on the loop's thread. */
  <R, T> Job job(StartedStep<T> step, Supplier<R> work, Function<R, T> last) {
    Runnable task =
        () -> {
          R result = work.get();
          end(step, () -> last.apply(result));
        };
    return new Job(scope, task, failure -> unlessEnded(step, () -> steps.fail(step, failure)));
  }

  /** Ends a step, unless it has ended. The supplier runs on the loop's thread. */
  <T> void end(StartedStep<T> step, Supplier<T> result) {
    unlessEnded(step, () -> steps.end(step, result.get()));
  }

  /** Runs an action once the loop has seen the step end and waits again, or has stopped. */
  void afterLoopHasSeen(StartedStep<?> step, Runnable action) {
    Cancellation.Registration onStop = scope.cancellation().onCancel(action);
    step.afterwards(
        () -> {
          onStop.remove();
          action.run();
        });
  }

  // Work that was given up may still come to its end.
  private void unlessEnded(StartedStep<?> step, Runnable ending) {
    posted.add(
        () -> {
          if (!step.hasEnded()) {
            step.afterwards().ifPresent(posted::addFirst);
            ending.run();
          }
        });
  }

  /** Starts a step with this path and waits for it, which lets it run on the loop's own thread. */
  <T> T startAndAwait(String path, Function<String, Step<T>> start) {
    awaitedPath = path;
    return await(start.apply(path));
  }

  <T> T await(Step<T> step) {
    return ((StartedStep<T>) awaitAny(List.of(step))).result();
  }

  <S extends Step<?>> S awaitAny(Collection<S> awaited) {
    return awaitAny(awaited, steps::advance);
  }

  /** Waits for something that comes before the loop's steps, and so replays none of them. */
  void awaitBeforeLoop(StartedStep<?> step) {
    awaitAny(List.of(step), () -> false);
  }

  private <S extends Step<?>> S awaitAny(Collection<S> awaited, BooleanSupplier advance) {
    if (awaited.isEmpty()) {
      throw new IllegalArgumentException("There is no step to wait for");
    }
    while (true) {
      scope.throwIfStopped();
      S first = Collections.min(awaited, BY_END);
      if (((StartedStep<?>) first).hasEnded()) {
        return first;
      }
      try {
        if (!advance.getAsBoolean()) {
          scope.host().take(posted).run();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        scope.stopForInterrupt();
      }
    }
  }
}
