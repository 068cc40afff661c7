package dev.tenon.agent;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.internal.Threads;
import dev.tenon.tool.CallSupervisor;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call of a tool that exists: its context, its time, and the runs that the tool starts. */
final class SupervisedCall implements CallSupervisor {
  private final Scope scope;
  private final Placement place;
  private final String path;
  private final ToolCall call;
  private final boolean takesTurn;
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
    this.takesTurn = CallGate.takesTurn(spec);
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
    return timer.during(() -> Attempts.make(tools, call, context, attempts, scope));
  }

  /** The place of a run that the tool starts with this context. */
  Placement place(Agent agent, ToolContext seen) {
    if (!scope.host().hasOrdinaryThreads() && !seen.equals(context)) {
      // Workers make the context anew from the task's labels, so they would miss the change.
      Stop stop =
          new Stop(
              Status.CRASHED,
              "An interceptor changed the context of the agent "
                  + agent.name()
                  + ", and workers cannot be told. Change it in that agent's own interceptor.");
      scope.chain().get(0).stop(stop);
      throw stop;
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
}
