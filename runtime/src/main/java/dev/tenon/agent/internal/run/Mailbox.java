package dev.tenon.agent.internal.run;

import dev.tenon.agent.Outcome;
import dev.tenon.agent.Step;
import dev.tenon.agent.spi.Stop;
import dev.tenon.model.Cancellation;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Where a loop waits. Other threads post what they have for it, and the loop's own thread takes it
 * in, so a loop sees its steps end one at a time, in one order, and needs no locks.
 */
final class Mailbox implements Executor {
  private final BlockingQueue<Runnable> posted = new LinkedBlockingQueue<>();
  private final Scope scope;
  private final StepKeeper steps;

  Mailbox(Scope scope, StepKeeper steps) {
    this.scope = scope;
    this.steps = steps;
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

  /** Runs an action once the loop has taken in what came before and waits again, or has stopped. */
  void afterLoopHasCaughtUp(Runnable action) {
    Cancellation.Registration onStop = scope.cancellation().onCancel(action);
    posted.add(
        () -> {
          onStop.remove();
          action.run();
        });
  }

  /** Ends a step, unless it has ended. The supplier runs on the loop's thread. */
  <T> void end(StartedStep<T> step, Supplier<T> result) {
    unlessEnded(step, () -> steps.end(step, result.get()));
  }

  void fail(StartedStep<?> step, Stop failure) {
    unlessEnded(step, () -> steps.fail(step, failure));
  }

  // Work that was given up may still come to its end.
  private void unlessEnded(StartedStep<?> step, Runnable ending) {
    posted.add(
        () -> {
          if (!step.hasEnded()) {
            ending.run();
          }
        });
  }

  <S extends Step<?>> S awaitAny(Collection<S> awaited) {
    return awaitAny(awaited, steps::advance);
  }

  private <S extends Step<?>> S awaitAny(Collection<S> awaited, BooleanSupplier advance) {
    if (awaited.isEmpty()) {
      throw new IllegalArgumentException("There is no step to wait for");
    }
    while (true) {
      scope.throwIfStopped();
      S first =
          Collections.min(
              awaited, Comparator.comparingInt(step -> ((StartedStep<?>) step).endOrder()));
      if (((StartedStep<?>) first).hasEnded()) {
        return first;
      }
      try {
        if (!advance.getAsBoolean()) {
          scope.host().take(posted).run();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        scope.stop(new Stop(Outcome.Status.CANCELLED, "The run's thread was interrupted."));
      }
    }
  }

  /** Waits for something that comes before the loop's steps, and so replays none of them. */
  void awaitBeforeLoop(StartedStep<?> step) {
    awaitAny(List.of(step), () -> false);
  }

  <T> T await(Step<T> step) {
    return ((StartedStep<T>) awaitAny(List.of(step))).result();
  }
}
