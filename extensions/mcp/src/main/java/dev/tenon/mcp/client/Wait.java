package dev.tenon.mcp.client;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import reactor.core.publisher.Mono;

/** A thread's wait for a reply, during which the connection's threads can give it work. */
final class Wait {
  private static final int MOST_TASKS = 16;

  private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();

  /** False if too much is waiting already. */
  boolean post(Runnable task) {
    return tasks.size() < MOST_TASKS && tasks.add(task);
  }

  /** An interrupt, or a task that throws, cancels the request, which tells the server. */
  <T> T until(Mono<T> step) throws InterruptedException {
    CompletableFuture<T> result = step.toFuture();
    var unused = result.whenComplete((value, thrown) -> tasks.add(() -> {}));
    try {
      while (!result.isDone()) {
        tasks.take().run();
      }
      return result.get();
    } catch (ExecutionException e) {
      throw Fault.of(requireNonNull(e.getCause()));
    } finally {
      result.cancel(true);
    }
  }
}
