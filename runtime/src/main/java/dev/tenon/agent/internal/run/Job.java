package dev.tenon.agent.internal.run;

import dev.tenon.agent.spi.Stop;
import dev.tenon.model.Cancellation;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;

/** The work of one step, ready for a thread. It is interrupted when its run stops. */
final class Job implements Runnable {
  private final FutureTask<Boolean> task;
  private final Cancellation.Registration onStop;

  /** It takes the current thread's state along. */
  Job(Scope scope, Runnable work, Consumer<Stop> onFailure) {
    task =
        new FutureTask<>(scope.hooks().carry(work), true) {
          @Override
          protected void setException(Throwable thrown) {
            onFailure.accept(Failures.ofRun(thrown, scope));
            super.setException(thrown);
          }
        };
    boolean interrupt = scope.host().hasOrdinaryThreads();
    onStop = scope.cancellation().onCancel(() -> task.cancel(interrupt));
  }

  @Override
  public void run() {
    boolean wasInterrupted = Thread.currentThread().isInterrupted();
    task.run(); // If it is cancelled, this returns only once the interrupt has been given.
    onStop.remove();
    if (task.isCancelled() && !wasInterrupted) {
      Thread.interrupted(); // Ours, and this may be the caller's own thread.
    }
  }
}
