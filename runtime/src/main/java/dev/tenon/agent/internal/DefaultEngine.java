package dev.tenon.agent.internal;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Engine;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.internal.durable.DurableRun;
import dev.tenon.agent.internal.durable.JournalledRun;
import dev.tenon.agent.internal.run.LocalHost;
import dev.tenon.agent.internal.run.LocalWorker;
import dev.tenon.agent.internal.run.LoneCall;
import dev.tenon.agent.internal.run.Runner;
import dev.tenon.agent.spi.Host;
import dev.tenon.agent.spi.HostingEngine;
import dev.tenon.agent.spi.StepWorker;
import dev.tenon.journal.Journal;
import dev.tenon.model.Cancellation;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Where every run begins. */
public final class DefaultEngine implements HostingEngine {
  private final Host host;

  /** For the service loader. */
  public DefaultEngine() {
    this(LocalHost.INSTANCE);
  }

  private DefaultEngine(Host host) {
    this.host = host;
  }

  @Override
  public Outcome run(Agent agent, Task task) {
    Optional<Journal> journal = task.journal();
    return Runner.passingMarks(
        task,
        marked ->
            journal.isEmpty()
                ? Runner.run(agent, marked, host)
                : DurableRun.start(agent, marked, journal.get(), host));
  }

  @Override
  public Outcome resume(Agent agent, Journal journal, UnaryOperator<Task> again) {
    return DurableRun.resume(agent, journal, again, host);
  }

  @Override
  public SavedRun read(Journal journal) {
    return new JournalledRun(journal, host);
  }

  @Override
  public Engine on(Host other) {
    return new DefaultEngine(other);
  }

  @Override
  public StepWorker worker(List<Agent> agents, Task requester, Cancellation signal) {
    return new LocalWorker(agents, requester, signal);
  }

  @Override
  public ToolResult callAlone(Toolset tools, String name, String arguments, ToolContext context) {
    return LoneCall.make(tools, name, arguments, context);
  }
}
