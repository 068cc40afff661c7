package dev.tenon.model;

import dev.tenon.model.ModelException.Kind;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;

/** See {@link ChatModel#withConcurrencyLimit}. */
final class LimitedModel implements ForwardingModel {
  private final ChatModel model;
  private final int limit;

  // A semaphore would do, but that a wait for one cannot be cancelled without an interrupt.
  private final Set<CountDownLatch> admitted = new HashSet<>();
  private final Set<CountDownLatch> waiting = new LinkedHashSet<>();

  LimitedModel(ChatModel model, int limit) {
    this.model = model;
    this.limit = limit;
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    CountDownLatch turn = new CountDownLatch(1);
    Cancellation.Registration wake = call.cancellation().onCancel(turn::countDown);
    try {
      join(turn);
      turn.await();
      if (!call.cancellation().isCancelled()) {
        return model.chat(request, call);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      wake.remove();
      leave(turn);
    }
    throw new ModelException(Kind.CANCELLED, name() + ": cancelled while waiting for its turn.");
  }

  private synchronized void join(CountDownLatch turn) {
    waiting.add(turn);
    admit();
  }

  private synchronized void leave(CountDownLatch turn) {
    waiting.remove(turn);
    admitted.remove(turn);
    admit();
  }

  private void admit() {
    Iterator<CountDownLatch> queue = waiting.iterator();
    while (admitted.size() < limit && queue.hasNext()) {
      CountDownLatch next = queue.next();
      queue.remove();
      admitted.add(next);
      next.countDown();
    }
  }

  @Override
  public ChatModel model() {
    return model;
  }

  @Override
  public String toString() {
    return name();
  }
}
