package dev.tenon.agent.internal;

import dev.tenon.model.Cancellation;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/**
 * A workflow engine, as one run sees it.
 *
 * <p>The engine runs one of the run's threads at a time, and switches only where a method here
 * blocks. To rebuild a run it runs it again, and gives each method the result that it had before.
 */
public interface Engine {
  /** Names the run, and is the same when it is rebuilt. */
  String runId();

  /** The engine's time. */
  Instant now();

  /** Whether the run is being rebuilt, or put away. */
  boolean isReplaying();

  /** Whether the run began under release 0.1.0, whose rules took other steps. */
  boolean keepsFirstRules();

  /** Starts a thread. */
  void start(Runnable thread);

  /** Blocks until the condition holds. */
  void await(BooleanSupplier condition);

  /** Blocks until the condition holds, or the time is up. True in the first case. */
  boolean await(Duration limit, BooleanSupplier condition);

  /**
   * Has a worker give the work to {@link HostedAgents#perform}, and blocks for what that returns.
   *
   * @throws WorkLost if no attempt returned, or the signal was given
   */
  String perform(Work work, Cancellation signal) throws WorkLost;

  /** Holds the run where it is until its code has been put right. It does not return. */
  void stall(String why);

  /**
   * A model call, a tool call, or a use of a conversation.
   *
   * @param isRepeatable whether a second attempt is safe. If not, the engine must never make one
   * @param json all that a worker needs to know
   */
  record Work(Kind kind, String path, boolean isRepeatable, String json) {
    /** The kinds of work. */
    public enum Kind {
      /** A model is asked. */
      MODEL,
      /** A tool is called. */
      TOOL,
      /** A conversation is read, or added to. */
      CONVERSATION
    }
  }

  /** Work has no result, and may or may not have been done. */
  final class WorkLost extends Exception {
    private static final long serialVersionUID = 1;

    /** Says why, in a sentence. */
    public WorkLost(String why, Throwable cause) {
      super(why, cause);
    }
  }
}
