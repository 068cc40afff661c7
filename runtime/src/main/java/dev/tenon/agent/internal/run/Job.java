package dev.tenon.agent.internal.run;

import dev.tenon.agent.Hooks;
import dev.tenon.agent.spi.Stop;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The work of one step, ready for a thread. It is interrupted when its run stops. */
final class Job implements Runnable {
  private final CompletableFuture<Boolean> over = new CompletableFuture<>();
  private final FutureTask<Boolean> task;

  private Job(Scope scope, Hooks hooks, Runnable work, Consumer<Stop> onFailure) {
    task =
        new FutureTask<>(hooks.carry(work), true) {
          @Override
          protected void setException(Throwable thrown) {
            onFailure.accept(Failures.ofRun(thrown, scope, hooks));
            super.setException(thrown);
          }

          @Override
          protected void done() {
            over.complete(true);
          }
        };
    boolean interrupt = scope.host().hasOrdinaryThreads();
    whenOver(scope.cancellation().onCancel(() -> task.cancel(interrupt))::remove);
  }

  /** Work whose result, or failure, ends the step. It takes the current thread's state along. */
  static <T> Job of(
      StartedStep<T> step, Scope scope, Hooks hooks, Mailbox mailbox, Supplier<T> work) {
    return of(step, scope, hooks, mailbox, work, result -> result);
  }

  /** As the other, with a last part that runs on the loop's thread. */
  static <R, T> Job of(
      StartedStep<T> step,
      Scope scope,
      Hooks hooks,
      Mailbox mailbox,
      Supplier<R> work,
      Function<R, T> last) {
    Runnable task =
        () -> {
          R result = work.get();
          mailbox.end(step, () -> last.apply(result));
        };
    return new Job(scope, hooks, task, stop -> mailbox.fail(step, stop));
  }

  /** Runs a quick action once the work has ended or been given up. */
  void whenOver(Runnable action) {
    CompletableFuture<?> unused = over.thenRun(action);
  }

  /** Leaves the work on its thread. The step must have been ended in its place. */
  void abandon() {
    task.cancel(true);
  }

  @Override
  public void run() {
    boolean wasInterrupted = Thread.currentThread().isInterrupted();
    task.run();
    if (task.isCancelled() && !wasInterrupted) {
      Thread.interrupted(); // Ours, and this may be the caller's own thread.
    }
  }
}
