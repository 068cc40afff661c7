package dev.tenon.internal;

import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import java.util.concurrent.Callable;

/** In a tool's context: how a run follows its call past the interceptors. */
public interface CallWatch {
  CallWatch NONE = new CallWatch() {};

  static CallWatch in(ToolContext context) {
    return context.find(CallWatch.class).orElse(NONE);
  }

  /** The call lacks an approval, which an interceptor may now ask a person for. */
  default void lacksApproval() {}

  /** Runs the tool itself, on this thread. */
  default ToolResult around(Callable<ToolResult> tool) throws Exception {
    return tool.call();
  }
}
