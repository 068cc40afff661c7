package dev.tenon.agent;

import dev.tenon.agent.internal.HostedRun;
import dev.tenon.journal.Journal;
import java.util.function.UnaryOperator;

/** A durable run whose threads and clock are an engine's. */
final class EngineRun implements HostedRun {
  private final Agent agent;
  private final Task task;
  private final UnaryOperator<Task> complete;
  private final Journal journal;
  private final Host host;
  private boolean begun;

  EngineRun(Agent agent, Task task, UnaryOperator<Task> complete, Journal journal, Host host) {
    this.agent = agent;
    this.task = task;
    this.complete = complete;
    this.journal = journal;
    this.host = host;
  }

  @Override
  public Outcome advance() {
    if (begun) {
      return agent.resume(journal, complete);
    }
    begun = true;
    return agent.run(complete.apply(task).withJournal(journal));
  }

  @Override
  public SavedRun saved() {
    return SavedRun.read(journal, host);
  }
}
