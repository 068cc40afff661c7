package dev.tenon.server;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.agent.Event;
import dev.tenon.agent.Listener;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.internal.Texts;
import dev.tenon.internal.Threads;
import dev.tenon.tool.ToolResult;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Has work done on another thread while the request's own thread writes what comes of it and
 * watches the client. So a slow reader never holds up a run, and a silent run still ends when its
 * client goes.
 */
final class Relay {
  private static final long MILLIS_BETWEEN_LOOKS = 250;

  private final BlockingQueue<Runnable> posted = new LinkedBlockingQueue<>();
  private final Exchange exchange;
  private final Runs.Slot slot;

  Relay(Exchange exchange, Runs.Slot slot) {
    this.exchange = exchange;
    this.slot = slot;
  }

  Outcome run(Function<Task, Outcome> work, Task task, Reply reply) {
    // Listeners may lag behind the run's return, and only its return frees its journal.
    CompletableFuture<Boolean> heardAll = new CompletableFuture<>();
    CompletableFuture<Outcome> returned = new CompletableFuture<>();
    Listener listener =
        event ->
            posted.add(
                () -> {
                  reply.event(event);
                  if (event instanceof Event.RunEnded && !event.path().contains("/")) {
                    heardAll.complete(true);
                  }
                });
    Task watched = task.withCancellation(slot.cancellation()).withListener(listener);
    Task full =
        reply.takesPieces()
            ? watched.withAnswerStream(piece -> posted.add(() -> reply.piece(piece)))
            : watched;
    CompletableFuture<?> unused =
        CompletableFuture.supplyAsync(() -> work.apply(full), Threads.workers())
            .handle(
                (outcome, thrown) ->
                    posted.add(
                        thrown == null
                            ? () -> returned.complete(outcome)
                            : () -> returned.completeExceptionally(thrown)));
    // A run whose journal cannot be opened has no events.
    return relayUntil(
        returned.thenCompose(
            outcome -> outcome.events().isEmpty() ? returned : heardAll.thenApply(all -> outcome)),
        reply::idle);
  }

  ToolResult call(Supplier<ToolResult> call) {
    CompletableFuture<ToolResult> result = new CompletableFuture<>();
    FutureTask<ToolResult> task =
        new FutureTask<>(call::get) {
          @Override
          protected void done() {
            posted.add(() -> result.complete(resultOf(this)));
          }
        };
    slot.cancellation().onCancel(() -> task.cancel(/* mayInterruptIfRunning= */ true));
    Threads.workers().execute(task);
    return relayUntil(result, () -> {});
  }

  private <T> T relayUntil(CompletableFuture<T> end, Runnable whileWaiting) {
    long looked = System.nanoTime();
    while (!end.isDone()) {
      try {
        Runnable next = posted.poll(MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS);
        if (next != null) {
          next.run();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new HttpError(503, "shutting_down", "The server stopped.");
      }
      if (!end.isDone() && System.nanoTime() - looked > MILLIS_BETWEEN_LOOKS * 1_000_000) {
        looked = System.nanoTime();
        whileWaiting.run();
        if (exchange.isAbandoned()) {
          slot.cancellation().cancel();
        }
      }
    }
    return end.join();
  }

  private static ToolResult resultOf(Future<ToolResult> done) {
    try {
      return done.get();
    } catch (ExecutionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      return ToolResult.error(ToolResult.Failure.FAILED, Texts.messageOf(cause), cause);
    } catch (CancellationException | InterruptedException e) {
      return ToolResult.error(
          ToolResult.Failure.FAILED, "The call was interrupted. It may have had its effect.");
    }
  }
}
