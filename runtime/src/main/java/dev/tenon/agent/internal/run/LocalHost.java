package dev.tenon.agent.internal.run;

import dev.tenon.agent.spi.Host;
import dev.tenon.agent.spi.HostedRun;
import dev.tenon.agent.spi.Workers;
import dev.tenon.internal.Threads;
import dev.tenon.model.Cancellation;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;

/** Does all of a run's work in this JVM. */
public final class LocalHost implements Host {
  public static final Host INSTANCE = new LocalHost();

  private LocalHost() {}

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
    if (Thread.interrupted()) {
      throw new InterruptedException(); // A queue need not look while it has something to give.
    }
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
  public Optional<Workers> workers(HostedRun run) {
    return Optional.empty();
  }
}
