package dev.tenon.mcp.server;

import dev.tenon.internal.Credentials;
import dev.tenon.internal.Threads;
import dev.tenon.tool.ToolResult;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/** Runs a server's calls, each on a thread of its own that a cancellation interrupts. */
final class Workers {
  static final int MOST = 256;
  private static final Duration GRACE = Duration.ofSeconds(30);

  final OpenQuestions questions = new OpenQuestions();
  private final Set<Job> running = new HashSet<>();
  private boolean closed;

  Mono<Stage> run(Callable<Stage> work) {
    return Mono.create(
        sink -> {
          Job job = new Job(work, sink);
          if (admit(job)) {
            sink.onCancel(() -> job.cancel(true));
            Threads.workers().execute(job);
          } else {
            String why = "The server is stopping, or has " + MOST + " calls under way.";
            sink.success(new Stage.Ended(ToolResult.error(ToolResult.Failure.REFUSED, why)));
          }
        });
  }

  /** Takes no new calls, gives those under way some time, and interrupts the rest. */
  void close() {
    questions.close();
    for (Job late : drain()) {
      late.cancel(true);
    }
  }

  private synchronized Set<Job> drain() {
    closed = true;
    long end = System.nanoTime() + GRACE.toNanos();
    try {
      while (!running.isEmpty() && end - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Set.copyOf(running);
  }

  private synchronized boolean admit(Job job) {
    return !closed && running.size() < MOST && running.add(job);
  }

  private synchronized void release(Job job) {
    running.remove(job);
    notifyAll();
  }

  private final class Job extends FutureTask<Stage> {
    private final MonoSink<Stage> sink;

    Job(Callable<Stage> work, MonoSink<Stage> sink) {
      super(work);
      this.sink = sink;
    }

    // The reply goes out once the task is done, when no cancellation can interrupt its writing.
    @Override
    public void run() {
      try {
        super.run();
        Thread.interrupted();
        if (isCancelled()) {
          sink.success(
              new Stage.Ended(
                  ToolResult.error(
                      ToolResult.Failure.TIMED_OUT,
                      "The call was interrupted. Whether it had its effect is unknown.")));
        } else {
          sink.success(get());
        }
      } catch (ExecutionException | InterruptedException e) {
        System.getLogger("dev.tenon")
            .log(System.Logger.Level.ERROR, "An MCP call failed", Credentials.masked(e));
        sink.error(new IllegalStateException("The server failed. Its log has more."));
      } finally {
        release(this);
      }
    }
  }
}
