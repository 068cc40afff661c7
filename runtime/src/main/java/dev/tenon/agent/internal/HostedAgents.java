package dev.tenon.agent.internal;

import dev.tenon.journal.Journal;
import dev.tenon.model.Cancellation;

/** Agents whose loops run in an {@link Engine}, and whose calls are made by its workers. */
public interface HostedAgents {
  /**
   * Prepares a run, in the engine. The journal is its own, and need not outlast it.
   *
   * @throws IllegalArgumentException if the order is malformed, or names no agent here
   */
  HostedRun open(String order, Engine engine, Journal journal, Cancellation signal);

  /**
   * Does the work, on a worker, and returns what {@link Engine#perform} is to return. If it throws,
   * the attempt is lost.
   *
   * @param attempt which attempt this is, from 1
   * @param attempts how many the engine will make at most
   * @param signal stops the work. The work gives it too, if it is stuck and must count as lost.
   */
  String perform(String work, int attempt, int attempts, Cancellation signal);
}
