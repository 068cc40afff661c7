package dev.tenon.agent.spi;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Engine;
import dev.tenon.agent.Task;
import dev.tenon.model.Cancellation;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.util.List;

/** The engine, with what extensions need of it beyond the API. */
public interface HostingEngine extends Engine {
  static HostingEngine get() {
    return (HostingEngine) Engine.get();
  }

  /** An engine whose runs and decisions have this host's threads, time and workers. */
  Engine on(Host host);

  /**
   * A worker for one step.
   *
   * @param agents from the outermost to the one whose step it is
   * @param requester has the run's context and its filter on tools
   * @param signal stops the step. The worker gives it too, if a tool is stuck.
   */
  StepWorker worker(List<Agent> agents, Task requester, Cancellation signal);

  /**
   * Calls one of these tools outside any run, with the timeout that a run has by default. An
   * interrupt is passed on to the tool, which is still waited for.
   */
  ToolResult callAlone(Toolset tools, String name, String arguments, ToolContext context);
}
