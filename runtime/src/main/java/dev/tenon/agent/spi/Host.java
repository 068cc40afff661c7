package dev.tenon.agent.spi;

import dev.tenon.model.Cancellation;
import dev.tenon.tool.Media;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.function.IntSupplier;

/**
 * Where a run gets its threads and its time, and where its calls are made: this JVM, or a workflow
 * engine. The latter runs one of the run's threads at a time, and switches only where a method here
 * blocks. To rebuild a run it runs it again, and gives each method the result that it had before.
 */
public interface Host extends InstantSource {
  /** Whether its threads are ordinary ones, which may be interrupted and may block on anything. */
  boolean hasOrdinaryThreads();

  /** Whether the run is only being rebuilt, so that listeners have heard it all before. */
  boolean isReplaying();

  /** Whether a run that has stopped is over, as a workflow is, unless it waits for a person. */
  boolean resumesOnlyAfterWaits();

  /**
   * Whether a workflow began the run under release 0.1.0. It can rebuild the run only by the rules
   * of then: no default limits, no turns left out, and no excuse for a repeat.
   */
  boolean keepsFirstRules();

  /** The most bytes that the files of a run's task and results may have together. */
  default int maxMediaBytes() {
    return Media.MAX_BYTES_OF_RUN;
  }

  /** Finds a number that may change. A run that is rebuilt gets the one that it first found. */
  default int asFirstFound(IntSupplier finder) {
    return finder.getAsInt();
  }

  String newRunId();

  /** What the ids of a new run's holds begin with, where other runs may come to have its name. */
  String holdPrefix();

  Executor threads();

  /** Waits for what is posted next. */
  Runnable take(BlockingQueue<Runnable> posted) throws InterruptedException;

  /** Runs the action after the delay, unless the signal is given first. */
  void after(Duration delay, Cancellation unless, Runnable action);

  /** Waits, and says whether the time passed with no signal. */
  boolean pause(Duration time, Cancellation unless);

  /** Who makes this run's calls, unless it makes them itself. */
  Optional<Workers> workers(HostedRun run);
}
