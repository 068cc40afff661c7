package dev.tenon.agent;

import dev.tenon.journal.Journal;
import java.util.function.UnaryOperator;

/** One run in an {@link Engine}. Use it only on the engine's threads. */
public final class HostedRun {
  private final Agent agent;
  private final Task task;
  private final UnaryOperator<Task> complete;
  private final Journal journal;
  private final Host host;
  private boolean begun;

  HostedRun(Agent agent, Task task, UnaryOperator<Task> complete, Journal journal, Host host) {
    this.agent = agent;
    this.task = task;
    this.complete = complete;
    this.journal = journal;
    this.host = host;
  }

  /** Starts or resumes the run, and works until it ends or waits for a person. */
  public Outcome advance() {
    if (begun) {
      return agent.resume(journal, complete);
    }
    begun = true;
    return agent.run(complete.apply(task).withJournal(journal));
  }

  /** The run as it stands. Decisions made through this are dated by the engine's clock. */
  public SavedRun saved() {
    return SavedRun.read(journal, host);
  }
}
