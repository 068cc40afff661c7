package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Hooks;
import dev.tenon.agent.Task;
import dev.tenon.model.Cancellation;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * A thread for one loop, on which its lone steps run too, with no hand-off. The caller waits beside
 * it, and so is free to return at once when a stop finds the loop's thread stuck in a step.
 */
final class LoopThread {
  private final Scope scope;
  private final Mailbox mailbox;
  private final FutureTask<String> answer;

  private LoopThread(Scope scope, Mailbox mailbox, Callable<String> loop) {
    this.scope = scope;
    this.mailbox = mailbox;
    this.answer = new FutureTask<>(loop);
  }

  /** Runs the loop to its end, or until the run is stopped in a step. */
  static String run(Task task, Scope scope, Mailbox mailbox, Callable<String> loop)
      throws Exception {
    return staysWithCaller(task, scope) ? loop.call() : new LoopThread(scope, mailbox, loop).run();
  }

  /** Such a loop runs on its caller's thread, and hands each of its steps to another. */
  private static boolean staysWithCaller(Task task, Scope scope) {
    Hooks hooks = scope.hooks();
    return !scope.host().hasOrdinaryThreads()
        || hooks.onCallerThread()
        || task.answerStream().isPresent()
        // The loop asks it of agents, and it may ask its thread who the user is.
        || task.toolFilter().isPresent()
        // Each step gets its state from the caller, whatever an earlier step left on its thread.
        || !hooks.carriers().isEmpty()
        // With no model, a loop has too few steps of its own to pay for a thread.
        || scope.agent().spec().model() == null
        || Thread.currentThread().isInterrupted();
  }

  private String run() {
    mailbox.runLoneStepsOn(job -> mailbox.execute(() -> runStep(job)));
    scope.host().threads().execute(answer);
    return awaitAnswer();
  }

  private void runStep(Runnable job) {
    Cancellation.Registration freeCaller =
        scope.cancellation().onCancel(() -> answer.cancel(false));
    try {
      job.run();
    } finally {
      freeCaller.remove();
      Thread.interrupted(); // What a step leaves is not for the loop, nor for the next step.
    }
  }

  private String awaitAnswer() {
    try {
      return answer.get();
    } catch (InterruptedException e) {
      scope.stopForInterrupt();
      answer.cancel(true); // The loop's own code may be waiting for something.
      Thread.currentThread().interrupt();
      return awaitAnswer();
    } catch (CancellationException stopped) {
      scope.throwIfStopped();
      throw stopped;
    } catch (ExecutionException e) {
      Throwable thrown = requireNonNull(e.getCause());
      if (thrown instanceof Error error) {
        throw error;
      }
      throw Failures.ofRun(thrown, scope);
    }
  }
}
