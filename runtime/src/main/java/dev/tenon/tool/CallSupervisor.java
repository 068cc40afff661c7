package dev.tenon.tool;

import dev.tenon.internal.Threads;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;

/**
 * How a run follows one of its calls past the interceptors, down to the tool. Tenon puts it in the
 * call's {@link ToolContext}. Programs neither call nor implement it.
 */
public interface CallSupervisor {
  /** For a call that is part of no run. */
  CallSupervisor NONE = new CallSupervisor() {};

  /** Uses an approval of the context for this call. False if another call has used it up. */
  default boolean spendApproval(ToolCall exact) {
    return true;
  }

  /** The call lacks an approval, which an interceptor may now ask a person for. */
  default void lacksApproval() {}

  /** Runs the tool itself, on this thread. */
  default ToolResult around(Callable<ToolResult> tool) throws Exception {
    return tool.call();
  }

  /** Where a tool that has a timeout runs. */
  default Executor threads() {
    return Threads.workers();
  }
}
