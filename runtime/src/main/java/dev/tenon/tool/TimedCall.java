package dev.tenon.tool;

import dev.tenon.internal.Texts;
import dev.tenon.internal.Threads;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs a tool that has a timeout. One that is late is interrupted, and left on its thread. */
final class TimedCall {
  private TimedCall() {}

  static ToolResult run(
      ToolSpec spec, Duration timeout, Callable<ToolResult> invocation, ToolContext context)
      throws Exception {
    Thread caller = Thread.currentThread();
    AtomicBoolean onCaller = new AtomicBoolean();
    FutureTask<ToolResult> task =
        new FutureTask<>(
            () -> {
              onCaller.set(Thread.currentThread().equals(caller));
              return invocation.call();
            });
    Future<?> timer = Threads.after(timeout, () -> task.cancel(true));
    try {
      context.supervisor().threads().execute(task);
      return task.get();
    } catch (CancellationException late) {
      if (onCaller.get()) {
        Thread.interrupted(); // The timer's interrupt was meant for the tool alone.
      }
      return timedOut(spec, timeout);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception thrown ? thrown : e;
    } finally {
      timer.cancel(false);
      task.cancel(true);
    }
  }

  private static ToolResult timedOut(ToolSpec spec, Duration timeout) {
    String text = spec.name() + " did not end within " + Texts.of(timeout) + ".";
    return ToolResult.error(
        ToolResult.Failure.TIMED_OUT,
        spec.readOnly() ? text : text + " Whether it had its effect is unknown.");
  }
}
