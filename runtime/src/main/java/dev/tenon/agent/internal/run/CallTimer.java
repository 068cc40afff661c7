package dev.tenon.agent.internal.run;

import dev.tenon.agent.spi.Host;
import dev.tenon.internal.Texts;
import dev.tenon.model.Cancellation;
import dev.tenon.tool.Answer;
import dev.tenon.tool.CallSupervisor;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolInterceptor.Chain;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the time of one call. It stops the run's clock while an interceptor may be asking a person,
 * and holds the tool to the default timeout on the thread that the call has anyway.
 */
final class CallTimer implements CallSupervisor {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(10);
  private static final Duration GRACE = Duration.ofSeconds(1);
  private static final String SETTING =
      " The limit is toolTimeout, or tool_timeout in a workflow file.";

  private final Host host;
  private final List<Scope> runs;
  private final ToolSpec spec;
  private final @Nullable Duration toolTimeout;
  private final Consumer<ToolResult> giveUp;
  private @Nullable Thread running;
  private Cancellation inTime = new Cancellation();
  private boolean mayWait = true;
  private boolean waits;
  private boolean late;
  private volatile boolean givenUp;

  /**
   * A timer for a call of this tool.
   *
   * @param runs those that the call is a part of, if any
   * @param toolTimeout what the agent sets, if anything
   * @param giveUp ends the call without its thread, if the tool does not heed the interrupt
   */
  CallTimer(
      Host host,
      List<Scope> runs,
      ToolSpec spec,
      @Nullable Duration toolTimeout,
      Consumer<ToolResult> giveUp) {
    this.host = host;
    this.runs = runs;
    this.spec = spec;
    this.toolTimeout = toolTimeout;
    this.giveUp = giveUp;
  }

  /** Whether the tool is timed here, and so takes its step's thread along if it is left behind. */
  static boolean hasDefaultTimeout(ToolSpec spec, @Nullable Duration toolTimeout) {
    return toolTimeout == null && spec.timeout().isEmpty() && !Effects.isAgent(spec);
  }

  /** Makes the whole call, with its interceptors and retries. */
  ToolResult during(Supplier<ToolResult> call) {
    if (spec.requiresApproval()) {
      lacksApproval();
    }
    try {
      return call.get();
    } finally {
      synchronized (this) {
        mayWait = false;
        endWait();
      }
    }
  }

  boolean hasGivenUp() {
    return givenUp;
  }

  /** For when the tool starts a run, whose own calls are timed in its place, or asks the user. */
  synchronized void stopClock() {
    inTime.cancel();
  }

  @Override
  public synchronized void lacksApproval() {
    if (mayWait && !waits && running == null) {
      waits = true;
      runs.forEach(run -> run.timeLimit().beginWait());
    }
  }

  @Override
  public ToolResult time(Chain chain) {
    if (givenUp) {
      return timedOut();
    }
    if (!enter()) {
      // The tool calls another, with the context that it was given.
      return chain.proceed();
    }
    long start = System.nanoTime();
    ToolResult result;
    boolean wasLate;
    try {
      result = chain.proceed();
    } finally {
      wasLate = leave();
    }
    if (wasLate) {
      return timedOut();
    }
    return isOfToolTimeout(result, Duration.ofNanos(System.nanoTime() - start))
        ? ToolResult.error(Failure.TIMED_OUT, result.text() + SETTING)
        : result;
  }

  private synchronized boolean enter() {
    if (running != null) {
      return false;
    }
    endWait();
    running = Thread.currentThread();
    late = false;
    startClock();
    return true;
  }

  /** No clock runs while the user is asked, and the tool's time starts anew afterwards. */
  @Override
  public Answer ask(Question question, Supplier<Answer> user) {
    stopClock();
    runs.forEach(run -> run.timeLimit().beginWait());
    try {
      return user.get();
    } finally {
      runs.forEach(run -> run.timeLimit().endWait());
      startClock();
    }
  }

  private synchronized void startClock() {
    if (running != null && hasDefaultTimeout(spec, toolTimeout)) {
      Cancellation attempt = new Cancellation();
      inTime = attempt;
      host.after(DEFAULT_TIMEOUT, attempt, () -> interrupt(attempt));
    }
  }

  private synchronized boolean leave() {
    running = null;
    inTime.cancel();
    if (late) {
      Thread.interrupted(); // It was meant for the tool alone.
    }
    return late;
  }

  private synchronized void interrupt(Cancellation attempt) {
    if (running != null && !attempt.isCancelled()) {
      late = true;
      running.interrupt();
      host.after(GRACE, attempt, () -> abandon(attempt));
    }
  }

  /** Under the lock, so that a tool which ends just now cannot end the call another way. */
  private synchronized void abandon(Cancellation attempt) {
    if (!attempt.isCancelled()) {
      givenUp = true;
      giveUp.accept(timedOut());
    }
  }

  private void endWait() {
    if (waits) {
      waits = false;
      runs.forEach(run -> run.timeLimit().endWait());
    }
  }

  private boolean isOfToolTimeout(ToolResult result, Duration took) {
    return result.failure().orElse(null) == Failure.TIMED_OUT
        && spec.timeout()
            .filter(own -> own.equals(toolTimeout) && took.compareTo(own) >= 0)
            .isPresent();
  }

  private ToolResult timedOut() {
    String text = spec.name() + " did not end within " + Texts.of(DEFAULT_TIMEOUT) + ".";
    String advice = runs.isEmpty() ? " A tool that needs longer declares a timeout." : SETTING;
    return ToolResult.error(
        Failure.TIMED_OUT,
        text + (spec.readOnly() ? "" : " Whether it had its effect is unknown.") + advice);
  }
}
