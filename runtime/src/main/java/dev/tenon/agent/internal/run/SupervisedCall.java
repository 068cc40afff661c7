package dev.tenon.agent.internal.run;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.spi.Attempts;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.Retries;
import dev.tenon.internal.Threads;
import dev.tenon.tool.CallSupervisor;
import dev.tenon.tool.RetryableException;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call of a tool that exists: its context, its time, and the runs that the tool starts. */
final class SupervisedCall implements CallSupervisor {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

  private final Scope scope;
  private final Placement place;
  private final String path;
  private final ToolCall call;
  private final boolean takesTurn;
  private final boolean repeatable;
  private final Set<ToolCall> callersApprovals;
  private final @Nullable ToolCall approved;
  private final CallTimer timer;
  private final StepPaths below;
  private final ToolContext context;

  /**
   * Prepares the call.
   *
   * @param approved what a person approved for this step
   * @param giveUp ends the call without its thread, if the tool does not heed its timeout
   */
  SupervisedCall(
      Scope scope,
      Placement place,
      String path,
      ToolCall call,
      ToolSpec spec,
      ToolContext callers,
      @Nullable ToolCall approved,
      Consumer<ToolResult> giveUp) {
    this.scope = scope;
    this.place = place;
    this.path = path;
    this.call = call;
    this.takesTurn = Effects.takesTurn(spec);
    this.repeatable = Effects.isRepeatable(spec);
    this.callersApprovals = callers.approvals();
    this.approved = approved;
    this.timer = new CallTimer(scope, spec, place.hooks().toolTimeout(), giveUp);
    this.below = new StepPaths(path);
    ToolContext own =
        callers
            .withCallId(call.id())
            .withIdempotencyKey(scope.runId() + ":" + path)
            .withSupervisor(this);
    this.context = approved == null ? own : own.withApproval(approved.name(), approved.arguments());
  }

  /** Makes the call in this JVM, with its retries. */
  Attempts make(Toolset tools, int attempts) {
    return timer.during(() -> retry(tools, attempts));
  }

  /** The place of a run that the tool starts with this context. */
  Placement place(Agent agent, ToolContext seen) {
    if (!scope.host().hasOrdinaryThreads() && !seen.equals(context)) {
      // Workers make the context anew from the task's labels, so they would miss the change.
      throw scope.stopAll(
          new Stop(
              Status.CRASHED,
              "An interceptor changed the context of the agent "
                  + agent.name()
                  + ", and workers cannot be told. Change it in that agent's own interceptor."));
    }
    timer.leaveToNestedRun();
    String childPath = below.next(agent.name());
    return takesTurn ? place.insideTool(scope, childPath) : place.below(scope, childPath, null);
  }

  /**
   * An approval by a person or an interceptor is this call's own. The caller's is the whole run's.
   */
  @Override
  public boolean spendApproval(ToolCall exact) {
    return exact.equals(approved)
        || !callersApprovals.contains(exact)
        || scope.spendApproval(exact, path);
  }

  @Override
  public void lacksApproval() {
    timer.lacksApproval();
  }

  @Override
  public ToolResult around(Callable<ToolResult> tool) throws Exception {
    return timer.around(tool);
  }

  @Override
  public Executor threads() {
    return takesTurn && place.toolThread() != null
        ? Runnable::run
        : task -> Threads.workers().execute(place.hooks().carry(task));
  }

  /** Makes the call, and makes it again while it fails and the rule on effects allows. */
  private Attempts retry(Toolset tools, int allowed) {
    Retries retries = Retries.upTo(allowed, FIRST_PAUSE, LONGEST_PAUSE);
    Attempts soFar = Attempts.of(tools.call(call.name(), call.arguments(), context));
    while (mayRetry(soFar.result())
        && retries.again(time -> scope.host().pause(time, scope.cancellation()))) {
      Attempts next = Attempts.of(tools.call(call.name(), call.arguments(), context));
      if (next.result().failure().orElse(null) == Failure.REFUSED) {
        break; // That says that nothing ran, and the attempt before it did.
      }
      soFar = new Attempts(next.result(), soFar.timedOut() || next.timedOut());
    }
    return soFar;
  }

  private boolean mayRetry(ToolResult result) {
    Failure how = result.failure().orElse(null);
    return (how == Failure.FAILED || how == Failure.TIMED_OUT)
        && (repeatable || result.cause().orElse(null) instanceof RetryableException);
  }
}
