package dev.tenon.temporal.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.spi.Host;
import dev.tenon.agent.spi.HostedRun;
import dev.tenon.agent.spi.Workers;
import dev.tenon.model.Cancellation;
import io.temporal.activity.ActivityOptions;
import io.temporal.failure.TemporalFailure;
import io.temporal.workflow.ActivityStub;
import io.temporal.workflow.Async;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.CompletablePromise;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.unsafe.WorkflowUnsafe;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Temporal, as the run inside a workflow sees it. */
final class WorkflowHost implements Host {
  private final Roster roster;
  private final ActivityPolicy policy;

  // Temporal puts a workflow away by throwing an Error in each of its threads. The run then winds
  // itself up as after a crash, and none of that may reach Temporal or a listener.
  private @Nullable Error eviction;
  private Instant now = Instant.EPOCH;
  private boolean backdated;
  private boolean keepsFirstRules;
  private Map<String, String> labels = Map.of();

  WorkflowHost(Roster roster, ActivityPolicy policy) {
    this.roster = roster;
    this.policy = policy;
  }

  /** Marks a new history with today's rules, or finds those of an old one. It comes first. */
  void begin() {
    keepsFirstRules =
        Workflow.getVersion("rules", Workflow.DEFAULT_VERSION, 1) == Workflow.DEFAULT_VERSION;
  }

  @Override
  public int maxMediaBytes() {
    return WorkJson.MAX_MEDIA_BYTES;
  }

  /** Temporal terminates a workflow at 50 MB of history, and it then has no outcome. */
  boolean isHistoryNearlyFull() {
    return blocking(() -> Workflow.getInfo().getHistorySize() > 40_000_000);
  }

  @Override
  public boolean keepsFirstRules() {
    return keepsFirstRules;
  }

  /** The wish as it was when the run first came to this point. False if it went by without one. */
  boolean asFirstWished(String point, boolean wish) {
    return blocking(
        () ->
            Workflow.getVersion(point, Workflow.DEFAULT_VERSION, 1) == 1
                && Workflow.sideEffect(Boolean.class, () -> wish));
  }

  @Override
  public int asFirstFound(IntSupplier finder) {
    return blocking(() -> Workflow.sideEffect(Integer.class, finder::getAsInt));
  }

  /** The labels from which workers make the requester's context. */
  void workFor(Map<String, String> requester) {
    labels = requester;
  }

  @Override
  public Optional<Workers> workers(HostedRun run) {
    return Optional.of(new ActivityWorkers(this, roster, labels, run));
  }

  @Override
  public boolean hasOrdinaryThreads() {
    return false;
  }

  @Override
  public boolean resumesOnlyAfterWaits() {
    return true;
  }

  @Override
  public String holdPrefix() {
    // The end, since an id may begin with its time.
    String id = newRunId();
    return id.substring(Math.max(0, id.length() - 8)) + "-";
  }

  @Override
  public String newRunId() {
    // This one stays when the workflow is reset, and is new for each run of a cron workflow.
    return Workflow.getInfo().getOriginalExecutionRunId();
  }

  @Override
  public Instant instant() {
    if (eviction == null && !backdated) {
      now = Instant.ofEpochMilli(Workflow.currentTimeMillis());
    }
    return now;
  }

  @Override
  public boolean isReplaying() {
    return eviction != null || WorkflowUnsafe.isReplaying();
  }

  @Override
  public Executor threads() {
    return this::start;
  }

  @Override
  public Runnable take(BlockingQueue<Runnable> posted) {
    await(() -> !posted.isEmpty());
    return posted.remove();
  }

  @Override
  public void after(Duration delay, Cancellation unless, Runnable action) {
    start(
        () -> {
          if (pause(delay, unless)) {
            action.run();
          }
        });
  }

  @Override
  public boolean pause(Duration time, Cancellation unless) {
    return !await(time, unless::isCancelled);
  }

  private void start(Runnable thread) {
    if (eviction == null) {
      Promise<?> unused = Async.procedure(thread::run);
    }
  }

  void await(BooleanSupplier condition) {
    blocking(
        () -> {
          Workflow.await(condition::getAsBoolean);
          return true;
        });
  }

  /** Blocks until the condition holds, or the time is up. True in the first case. */
  boolean await(Duration limit, BooleanSupplier condition) {
    Duration atLeastAMoment = Duration.ofMillis(Math.max(1, limit.toMillis()));
    return blocking(() -> Workflow.await(atLeastAMoment, condition::getAsBoolean));
  }

  /**
   * Runs an activity, and blocks for its result.
   *
   * @throws WorkLost if no attempt returned, or the signal was given
   */
  JsonNode perform(
      String activity, String path, boolean repeatable, JsonNode work, Cancellation signal)
      throws WorkLost {
    try {
      return blocking(() -> execute(activity, policy.optionsFor(path, repeatable), work, signal));
    } catch (TemporalFailure failure) {
      throw new WorkLost(failure);
    }
  }

  /** Holds the run where it is until its code has been put right. It does not return. */
  void stall(String why) {
    // An Error fails the workflow's task and not the workflow, which Temporal then tries again. It
    // has a thread of its own, since a run takes whatever its steps throw for their failure.
    start(
        () -> {
          throw new AssertionError(why + " The run goes on once workers have its agent again.");
        });
    await(() -> false);
  }

  /** Does something that does not block, with the clock set back. */
  <T> T asOf(Instant then, Supplier<T> action) {
    now = then;
    backdated = true;
    try {
      return action.get();
    } finally {
      backdated = false;
    }
  }

  private JsonNode execute(
      String activity, ActivityOptions options, JsonNode work, Cancellation signal) {
    ActivityStub activities = Workflow.newUntypedActivityStub(options);
    CompletablePromise<JsonNode> result = Workflow.newPromise();
    CancellationScope scope =
        Workflow.newCancellationScope(
            () -> result.completeFrom(activities.executeAsync(activity, JsonNode.class, work)));
    scope.run();
    Cancellation.Registration onStop =
        signal.onCancel(
            () -> {
              if (eviction == null) {
                scope.cancel();
              }
            });
    try {
      return result.get();
    } finally {
      onStop.remove();
    }
  }

  private <T> T blocking(Supplier<T> wait) {
    if (eviction != null) {
      throw eviction;
    }
    try {
      return wait.get();
    } catch (Error e) {
      eviction = e;
      throw e;
    }
  }
}
