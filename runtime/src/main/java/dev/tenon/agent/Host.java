package dev.tenon.agent;

import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a run gets its threads and its time, and where its calls are made. */
interface Host extends InstantSource {
  Host LOCAL = new LocalHost(null);

  /** Whether its threads are ordinary ones, which may be interrupted and may block on anything. */
  boolean hasOrdinaryThreads();

  /** Whether the run is only being rebuilt, so that listeners have heard it all before. */
  boolean isReplaying();

  /** Whether a run that has stopped is over, as a workflow is, unless it waits for a person. */
  boolean resumesOnlyAfterWaits();

  /**
   * Whether an engine began the run under release 0.1.0. It can rebuild the run only by the rules
   * of then: no default limits, no turns left out, and no excuse for a repeat.
   */
  boolean keepsFirstRules();

  String newRunId();

  /** What the ids of a new run's holds begin with, where other runs may come to have its name. */
  String holdPrefix();

  Executor threads();

  /** Waits for what is posted next. */
  Runnable take(BlockingQueue<Runnable> posted) throws InterruptedException;

  /** Runs the action after the delay, unless the signal is given first. */
  void after(Duration delay, Cancellation unless, Runnable action);

  /** Waits, and says whether the time passed with no signal. */
  boolean pause(Duration time, Cancellation unless);

  /** The model to ask in this step, given the one that could be asked here. */
  ChatModel model(Scope scope, String path, ChatModel here);

  /** The store that this run uses, given the one that it could use here. */
  ConversationStore conversations(Scope scope, ConversationStore here);

  /** Makes a call with its retries. */
  Attempts call(Scope scope, ReadyCall call);

  /**
   * A call of a tool that exists.
   *
   * @param approved what a person approved for it, which its context also holds
   * @param here makes the call in this JVM
   */
  record ReadyCall(
      String path,
      ToolCall call,
      ToolSpec spec,
      @Nullable ToolCall approved,
      Supplier<Attempts> here) {}
}
