package dev.tenon.temporal.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.internal.Engine;
import dev.tenon.internal.Json;
import dev.tenon.model.Cancellation;
import io.temporal.failure.TemporalFailure;
import io.temporal.failure.TimeoutFailure;
import io.temporal.workflow.ActivityStub;
import io.temporal.workflow.Async;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.CompletablePromise;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.unsafe.WorkflowUnsafe;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Temporal, as the run inside a workflow sees it. */
final class WorkflowEngine implements Engine {
  private final Patience patience;

  // Temporal puts a workflow away by throwing an Error in each of its threads. The run then winds
  // itself up as after a crash, and none of that may reach Temporal or a listener.
  private @Nullable Error eviction;
  private Instant now = Instant.EPOCH;
  private boolean backdated;
  private boolean keepsFirstRules;

  WorkflowEngine(Patience patience) {
    this.patience = patience;
  }

  /** Marks a new history with today's rules, or finds those of an old one. It comes first. */
  void begin() {
    keepsFirstRules =
        Workflow.getVersion("rules", Workflow.DEFAULT_VERSION, 1) == Workflow.DEFAULT_VERSION;
  }

  @Override
  public boolean keepsFirstRules() {
    return keepsFirstRules;
  }

  @Override
  public String runId() {
    // This one stays when the workflow is reset, and is new for each run of a cron workflow.
    return Workflow.getInfo().getOriginalExecutionRunId();
  }

  @Override
  public Instant now() {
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
  public void start(Runnable thread) {
    if (eviction == null) {
      Promise<?> unused = Async.procedure(thread::run);
    }
  }

  @Override
  public void await(BooleanSupplier condition) {
    blocking(
        () -> {
          Workflow.await(condition::getAsBoolean);
          return true;
        });
  }

  @Override
  public boolean await(Duration limit, BooleanSupplier condition) {
    Duration atLeastAMoment = Duration.ofMillis(Math.max(1, limit.toMillis()));
    return blocking(() -> Workflow.await(atLeastAMoment, condition::getAsBoolean));
  }

  @Override
  public String perform(Work work, Cancellation signal) throws WorkLost {
    try {
      return Json.write(blocking(() -> execute(work, signal)));
    } catch (TemporalFailure failure) {
      throw new WorkLost(describe(failure), failure);
    }
  }

  @Override
  public void stall(String why) {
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

  private JsonNode execute(Work work, Cancellation signal) {
    ActivityStub activities = Workflow.newUntypedActivityStub(patience.optionsFor(work));
    CompletablePromise<JsonNode> result = Workflow.newPromise();
    CancellationScope scope =
        Workflow.newCancellationScope(
            () ->
                result.completeFrom(
                    activities.executeAsync(
                        typeOf(work), JsonNode.class, Json.parse(work.json()))));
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

  private static String typeOf(Work work) {
    return switch (work.kind()) {
      case MODEL -> Activities.MODEL;
      case TOOL -> Activities.TOOL;
      case CONVERSATION -> Activities.CONVERSATION;
    };
  }

  private static String describe(TemporalFailure failure) {
    if (failure.getCause() instanceof TimeoutFailure) {
      return "The worker that had it was lost.";
    }
    // The failure's own text may be a stranger's, and a model may get to read this.
    return "It was cut short on its worker.";
  }
}
