package dev.tenon.eval;

import dev.tenon.internal.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Works through a list, a bounded number at a time. */
final class Batch {
  private Batch() {}

  @FunctionalInterface
  interface Work<T, R> {
    R on(T input) throws InterruptedException;
  }

  /**
   * The results in the order of their inputs. Each is also passed on as it comes, on the caller's
   * thread. If this throws, the work under way is interrupted.
   */
  static <T, R> List<R> map(List<T> inputs, int atOnce, Work<T, R> work, Consumer<R> onResult)
      throws InterruptedException {
    CompletionService<R> service = new ExecutorCompletionService<>(Threads.workers());
    List<Future<R>> started = new ArrayList<>();
    try {
      for (int ended = 0; ended < inputs.size(); ended++) {
        while (started.size() < Math.min(inputs.size(), ended + atOnce)) {
          T input = inputs.get(started.size());
          started.add(service.submit(() -> work.on(input)));
        }
        onResult.accept(service.take().get());
      }
      List<R> results = new ArrayList<>();
      for (Future<R> result : started) {
        results.add(result.get());
      }
      return results;
    } catch (ExecutionException e) {
      throw new IllegalStateException("The evaluation broke: " + e.getCause(), e);
    } finally {
      started.forEach(result -> result.cancel(/* mayInterruptIfRunning= */ true));
    }
  }
}
