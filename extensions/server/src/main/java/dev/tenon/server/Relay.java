package dev.tenon.server;

import dev.tenon.agent.Event;
import dev.tenon.agent.Listener;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.internal.Threads;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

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
    // Whatever goes wrong from here on, OpenAI's clients must not repeat the run's effects.
    exchange.header("x-should-retry", "false");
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
            ? watched.withAnswerStream(
                piece -> posted.add(() -> reply.piece(piece)),
                remark -> posted.add(reply::endRemark))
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

  private Outcome relayUntil(CompletableFuture<Outcome> end, Runnable whileWaiting) {
    long looked = System.nanoTime();
    while (!end.isDone()) {
      try {
        Runnable next = posted.poll(MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS);
        if (next != null) {
          next.run();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException("The server stopped before the run did", e);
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
}
