package dev.tenon.agent.internal;

import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;

/** One run in an {@link Engine}. Use it only on the engine's threads. */
public interface HostedRun {
  /** Starts or resumes the run, and works until it ends or waits for a person. */
  Outcome advance();

  /** The run as it stands. Decisions made through this are dated by the engine's clock. */
  SavedRun saved();
}
