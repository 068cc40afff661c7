package dev.tenon.agent;

import dev.tenon.internal.Threads;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatModel;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Does all of a run's work in this JVM. */
final class LocalHost implements Host {
  private final @Nullable String runId;

  /** Takes an id if the work is part of a run that has one already. */
  LocalHost(@Nullable String runId) {
    this.runId = runId;
  }

  @Override
  public Instant instant() {
    return Instant.now();
  }

  @Override
  public boolean hasOrdinaryThreads() {
    return true;
  }

  @Override
  public boolean isReplaying() {
    return false;
  }

  @Override
  public boolean resumesOnlyAfterWaits() {
    return false;
  }

  @Override
  public boolean keepsFirstRules() {
    return false;
  }

  @Override
  public String holdPrefix() {
    return "";
  }

  @Override
  public String newRunId() {
    if (runId != null) {
      return runId;
    }
    // Not UUID.randomUUID(), whose secure source takes a cold JVM long to load.
    long time = System.currentTimeMillis() ^ System.nanoTime() << 20;
    return new UUID(time, ThreadLocalRandom.current().nextLong()).toString();
  }

  @Override
  public Executor threads() {
    return Threads.workers();
  }

  @Override
  public Runnable take(BlockingQueue<Runnable> posted) throws InterruptedException {
    return posted.take();
  }

  @Override
  public void after(Duration delay, Cancellation unless, Runnable action) {
    Future<?> timer = Threads.after(delay, action);
    unless.onCancel(() -> timer.cancel(false));
  }

  @Override
  public boolean pause(Duration time, Cancellation unless) {
    try {
      Thread.sleep(time.toMillis());
      return !unless.isCancelled();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  @Override
  public ChatModel model(Scope scope, String path, ChatModel here) {
    return here;
  }

  @Override
  public ConversationStore conversations(Scope scope, ConversationStore here) {
    return here;
  }

  @Override
  public Attempts call(Scope scope, ReadyCall call) {
    return call.here().get();
  }
}
