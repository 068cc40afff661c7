package dev.tenon.tool.spi;

import dev.tenon.internal.Foreign;
import dev.tenon.tool.json.Items;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;

/** Gathers what a publisher gives. If that fails or is cancelled, so is the subscription. */
final class Collector implements Flow.Subscriber<Object> {
  private final Items items = new Items();
  private final CompletableFuture<Boolean> end = new CompletableFuture<>();

  /** Waits for the end of the JDK's kind of publisher, or that of Reactive Streams. */
  static List<?> itemsOf(Object source, boolean sequential) throws Throwable {
    Flow.Publisher<?> publisher =
        source instanceof Flow.Publisher<?> own
            ? own
            : Foreign.<Flow.Publisher<?>>get(
                Foreign.classBeside(source, "org.reactivestreams.FlowAdapters"),
                "toFlowPublisher",
                source);
    Collector collector = new Collector();
    publisher.subscribe(collector);
    Stages.await(collector.end, sequential);
    return collector.items.list();
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    CompletableFuture<Boolean> unused =
        end.whenComplete(
            (complete, thrown) -> {
              if (thrown != null) {
                subscription.cancel();
              }
            });
    subscription.request(Items.MOST + 1L);
  }

  @Override
  public void onNext(Object item) {
    try {
      items.add(item);
    } catch (RuntimeException stop) {
      onError(stop);
    }
  }

  @Override
  public void onError(Throwable thrown) {
    end.completeExceptionally(thrown);
  }

  @Override
  public void onComplete() {
    end.complete(true);
  }
}
