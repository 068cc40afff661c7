package dev.tenon.agent.internal.run;

import dev.tenon.internal.Retries;
import dev.tenon.tool.RetryableException;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import java.time.Duration;
import java.util.function.Predicate;

/** Makes one call, and makes it again while it fails and the rule on effects allows. */
final class RetryInterceptor implements ToolInterceptor {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

  private final Retries retries;
  private final Predicate<Duration> pause;
  private boolean timedOut;

  /** The pause says whether another attempt is still wanted after it. */
  RetryInterceptor(int attempts, Predicate<Duration> pause) {
    this.retries = Retries.upTo(attempts, FIRST_PAUSE, LONGEST_PAUSE);
    this.pause = pause;
  }

  @Override
  public ToolResult intercept(Chain chain) {
    ToolResult result = attempt(chain);
    while (mayRetry(chain.spec(), result) && retries.again(pause)) {
      ToolResult next = attempt(chain);
      if (failedBy(next, Failure.REFUSED)) {
        break; // That says that nothing ran, and the attempt before it did.
      }
      result = next;
    }
    return result;
  }

  /** Whether any attempt timed out, or lost its reply. */
  boolean hasTimedOut() {
    return timedOut;
  }

  private ToolResult attempt(Chain chain) {
    ToolResult result = chain.proceed();
    timedOut |= failedBy(result, Failure.TIMED_OUT);
    return result;
  }

  private static boolean mayRetry(ToolSpec spec, ToolResult result) {
    return (failedBy(result, Failure.FAILED) || failedBy(result, Failure.TIMED_OUT))
        && result.awaitedAnswer().isEmpty()
        && (Effects.isRepeatable(spec)
            || result.cause().orElse(null) instanceof RetryableException);
  }

  private static boolean failedBy(ToolResult result, Failure failure) {
    return result.failure().orElse(null) == failure;
  }
}
