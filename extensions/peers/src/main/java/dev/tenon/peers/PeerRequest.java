package dev.tenon.peers;

import dev.tenon.internal.Threads;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/**
 * One request, made on a thread of its own because not every client heeds an interrupt. Its text is
 * passed on by the caller's thread, so none comes after the call has ended.
 */
final class PeerRequest {
  private PeerRequest() {}

  /** The reply, or empty if the call was cancelled or its thread interrupted. */
  static <T> Optional<T> run(Framework peer, ChatCall call, Function<ChatCall, Callable<T>> request)
      throws ExecutionException {
    Cancellation cancellation = call.cancellation();
    if (cancellation.isCancelled()) {
      return Optional.empty();
    }
    // A piece is never empty, so the empty string marks the end.
    BlockingQueue<String> pieces = new LinkedBlockingQueue<>();
    ChatCall relayed = call.isStreaming() ? ChatCall.streaming(cancellation, pieces::add) : call;
    FutureTask<T> work =
        new FutureTask<>(peer.carry(request.apply(relayed))) {
          @Override
          protected void done() {
            pieces.add("");
          }
        };
    Cancellation.Registration stop = cancellation.onCancel(() -> work.cancel(true));
    try {
      Threads.workers().execute(work);
      for (String piece = pieces.take();
          !piece.isEmpty() && !cancellation.isCancelled();
          piece = pieces.take()) {
        call.emit(piece);
      }
      return cancellation.isCancelled() ? Optional.empty() : Optional.of(work.get());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    } finally {
      stop.remove();
      work.cancel(true);
    }
  }
}
