package dev.tenon.tool;

import dev.tenon.internal.Texts;
import dev.tenon.internal.Threads;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;

/** Holds a tool to its timeout. One that is late is interrupted, and left on its thread. */
record TimeoutInterceptor(Duration timeout) implements ToolInterceptor {
  @Override
  public ToolResult intercept(Chain chain) throws Exception {
    Thread caller = Thread.currentThread();
    AtomicBoolean onCaller = new AtomicBoolean();
    FutureTask<ToolResult> task =
        new FutureTask<>(
            () -> {
              onCaller.set(Thread.currentThread().equals(caller));
              return chain.proceed();
            });
    Future<?> timer = Threads.after(timeout, () -> task.cancel(true));
    try {
      chain.context().supervisor().threads().execute(task);
      return task.get();
    } catch (CancellationException late) {
      if (onCaller.get()) {
        Thread.interrupted(); // The timer's interrupt was meant for the tool alone.
      }
      return timedOut(chain.spec());
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e;
    } finally {
      timer.cancel(false);
      task.cancel(true);
    }
  }

  private ToolResult timedOut(ToolSpec spec) {
    String text = spec.name() + " did not end within " + Texts.of(timeout) + ".";
    return ToolResult.error(
        ToolResult.Failure.TIMED_OUT,
        spec.readOnly() ? text : text + " Whether it had its effect is unknown.");
  }
}
