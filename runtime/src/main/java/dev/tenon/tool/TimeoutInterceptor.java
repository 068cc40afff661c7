package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Texts;
import dev.tenon.internal.Threads;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Holds a tool to its timeout. One that is late is interrupted, and left on its thread. */
record TimeoutInterceptor(Duration timeout) implements ToolInterceptor {
  @Override
  public ToolResult intercept(Chain chain) throws Exception {
    Thread caller = Thread.currentThread();
    AtomicBoolean onCaller = new AtomicBoolean();
    Countdown timer = new Countdown(timeout);
    ToolContext context = timer.sparingTheUser(chain.context());
    FutureTask<ToolResult> task =
        new FutureTask<>(
            () -> {
              onCaller.set(Thread.currentThread().equals(caller));
              return chain.proceed(chain.arguments(), context);
            });
    timer.start(task);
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
      timer.stop();
      task.cancel(true);
    }
  }

  private ToolResult timedOut(ToolSpec spec) {
    String text = spec.name() + " did not end within " + Texts.of(timeout) + ".";
    return ToolResult.error(
        ToolResult.Failure.TIMED_OUT,
        spec.readOnly() ? text : text + " Whether it had its effect is unknown.");
  }

  /** Cancels a call that is late. It stops while the user is asked, and starts anew afterwards. */
  private static final class Countdown {
    private final Duration timeout;
    private @Nullable Future<?> call;
    private @Nullable Future<?> timer;

    Countdown(Duration timeout) {
      this.timeout = timeout;
    }

    ToolContext sparingTheUser(ToolContext context) {
      return context
          .find(Asker.class)
          .map(user -> context.with(Asker.class, question -> ask(user, question)))
          .orElse(context);
    }

    synchronized void start(Future<?> timed) {
      stop();
      call = timed;
      timer = Threads.after(timeout, () -> timed.cancel(true));
    }

    synchronized void stop() {
      if (timer != null) {
        timer.cancel(false);
      }
    }

    private Answer ask(Asker user, Question question) {
      stop();
      try {
        return user.ask(question);
      } finally {
        start(requireNonNull(call));
      }
    }
  }
}
