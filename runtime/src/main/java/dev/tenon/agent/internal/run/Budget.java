package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.agent.AgentSpec.Limits;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.spi.Host;
import dev.tenon.agent.spi.Stop;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;

/** What one run has spent of its limits. {@link Scope} holds the lock. */
final class Budget {
  private static final Duration DEFAULT_TIME = Duration.ofHours(1);
  private static final long DEFAULT_TOKENS = 5_000_000;

  private final Limits limits;
  private final int concurrentCalls;
  private int steps;
  private int toolCalls;
  private Usage usage = Usage.NONE;
  // Unlike the usage's cost, this outlives calls that a run made before its model had prices.
  private BigDecimal spent = BigDecimal.ZERO;

  Budget(Limits limits, boolean oneCallAtATime) {
    this.limits = limits;
    this.concurrentCalls = oneCallAtATime ? 1 : limits.concurrentCalls();
  }

  /** For the outermost run only, so that what it is allowed is not cut short further down. */
  static Limits withDefaults(Limits set, Host host) {
    // A workflow's clock runs on while no worker is up, so an outage would end every run for good.
    Duration defaultTime = host.resumesOnlyAfterWaits() ? Limits.FOREVER : DEFAULT_TIME;
    return new Limits(
        set.steps(),
        set.toolCalls(),
        requireNonNullElse(set.tokens(), DEFAULT_TOKENS),
        set.cost(),
        requireNonNullElse(set.time(), defaultTime),
        set.concurrentCalls());
  }

  /** An agent that a tool or a loop starts was not known when those above it were built. */
  static void requirePrices(Scope scope) {
    for (Scope above : scope.chain()) {
      if (above.budget().limits.cost() != null) {
        Stop stop = scope.agent().spec().lackOfPrices().map(Budget::cannotCount).orElse(null);
        if (stop != null) {
          above.stop(stop);
          throw stop;
        }
      }
    }
  }

  Optional<Stop> refuseStep() {
    return refuseSteps(1).or(this::refuseTokens).or(this::refuseCost);
  }

  Optional<Stop> refuseSteps(int count) {
    return count > limits.steps() - steps
        ? reached(Status.STEP_LIMIT, limits.steps() + " model calls (maxSteps)")
        : Optional.empty();
  }

  private Optional<Stop> refuseTokens() {
    Long tokens = limits.tokens();
    if (tokens != null && usage.totalTokens() >= tokens) {
      return reached(
          Status.TOKEN_LIMIT,
          tokens + " tokens (maxTotalTokens, or max_total_tokens in a workflow file)");
    }
    return Optional.empty();
  }

  Optional<Stop> refuseCost() {
    BigDecimal cost = limits.cost();
    if (cost == null) {
      return Optional.empty();
    }
    if (usage.isIncomplete()) {
      return Optional.of(
          cannotCount("A reply had no count of its tokens, or came from a model with no prices."));
    }
    return spent.compareTo(cost) >= 0
        ? reached(
            Status.COST_LIMIT,
            cost.toPlainString() + " in cost (maxCost, or max_cost in a workflow file)")
        : Optional.empty();
  }

  private static Stop cannotCount(String why) {
    return new Stop(Status.COST_LIMIT, "The run cannot be held to its limit on cost. " + why);
  }

  Optional<Stop> refuseCalls(int count) {
    return count > limits.toolCalls() - toolCalls
        ? reached(Status.TOOL_CALL_LIMIT, limits.toolCalls() + " tool calls (maxToolCalls)")
        : Optional.empty();
  }

  void addStep() {
    steps++;
  }

  void addCall() {
    toolCalls++;
  }

  void add(Usage more) {
    usage = usage.plus(more);
    spent = more.cost().map(spent::add).orElse(spent);
  }

  /** Not its usage: a resumed run begins with that of all its attempts. */
  void addPast(Event event) {
    if (event instanceof Event.ModelEnded ended) {
      if (ended.failure().filter(e -> e.kind() == ModelException.Kind.CONTEXT_LENGTH).isEmpty()) {
        addStep();
      }
    } else if (event instanceof Event.ToolStarted) {
      addCall();
    }
  }

  Usage usage() {
    return usage;
  }

  int concurrentCalls() {
    return concurrentCalls;
  }

  private static Optional<Stop> reached(Status status, String limit) {
    return Optional.of(new Stop(status, "The run needs more than its limit of " + limit + "."));
  }
}
