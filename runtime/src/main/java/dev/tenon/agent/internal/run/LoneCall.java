package dev.tenon.agent.internal.run;

import dev.tenon.internal.Threads;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A call that is part of no run, and has a run's default timeout all the same. */
public final class LoneCall {
  private LoneCall() {}

  /** The interceptors and the tool share a further thread, which can be left behind. */
  public static ToolResult make(Toolset tools, String name, String arguments, ToolContext context) {
    ToolSpec spec = tools.spec(name).orElseThrow();
    CompletableFuture<ToolResult> ended = new CompletableFuture<>();
    CallTimer timer = new CallTimer(LocalHost.INSTANCE, List.of(), spec, null, ended::complete);
    ToolContext timed = context.withSupervisor(timer);
    FutureTask<Boolean> call =
        new FutureTask<>(
            () -> {
              try {
                return ended.complete(tools.call(name, arguments, timed));
              } catch (RuntimeException | Error e) {
                return ended.completeExceptionally(e);
              }
            });
    Threads.workers()
        .execute(
            () -> {
              call.run();
              // It is still open only if the call was cancelled before it began.
              ended.cancel(false);
            });
    try {
      return ended.get();
    } catch (InterruptedException e) {
      call.cancel(true);
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      // Thrown below, unchecked.
    }
    return ended.join();
  }
}
