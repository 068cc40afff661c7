package dev.tenon.tool.spi;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Threads;
import dev.tenon.tool.ToolSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Waits for the result of a method that returns a future. */
final class Stages {
  private Stages() {}

  static <T> @Nullable T await(CompletionStage<T> stage, boolean sequential) throws Throwable {
    // Not every stage offers toCompletableFuture().
    CompletableFuture<T> outcome = new CompletableFuture<>();
    CompletionStage<T> unused =
        stage.whenComplete(
            (value, thrown) -> {
              if (thrown == null) {
                outcome.complete(value);
              } else {
                outcome.completeExceptionally(
                    thrown instanceof CompletionException
                        ? thrown
                        : new CompletionException(thrown));
              }
            });
    try {
      return outcome.get();
    } catch (ExecutionException e) {
      throw requireNonNull(e.getCause());
    } catch (InterruptedException e) {
      if (sequential) {
        // A cancelled future is complete at once, while the work behind it goes on.
        ToolSource.keepTurnUntil(outcome);
      } else {
        cancel(stage);
      }
      throw e;
    }
  }

  static <T> @Nullable T get(Future<T> future, boolean sequential) throws Throwable {
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw e.getCause() == null ? e : e.getCause();
    } catch (InterruptedException e) {
      if (sequential) {
        ToolSource.keepTurnUntil(
            CompletableFuture.runAsync(new FutureTask<>(future::get), Threads.workers()));
      } else {
        future.cancel(true);
      }
      throw e;
    }
  }

  private static void cancel(CompletionStage<?> stage) {
    try {
      if (stage instanceof Future<?> future) {
        future.cancel(true);
      }
    } catch (UnsupportedOperationException minimalStage) {
      // It cannot be stopped, so it is left to end by itself.
    }
  }
}
