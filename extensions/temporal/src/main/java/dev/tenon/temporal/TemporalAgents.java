package dev.tenon.temporal;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.temporal.internal.ActivityPolicy;
import dev.tenon.temporal.internal.AgentActivities;
import dev.tenon.temporal.internal.AgentWorkflow;
import dev.tenon.temporal.internal.Roster;
import dev.tenon.temporal.internal.RunningAgent;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolSpec;
import io.temporal.worker.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;

/**
 * The agents that a Temporal worker runs. Every worker of a task queue must have the same ones.
 *
 * @see TemporalRun
 */
public final class TemporalAgents {
  private final Roster agents;
  private final ActivityPolicy policy;

  private TemporalAgents(Builder builder) {
    this.agents = new Roster(builder.agents, builder.context, builder.toolFilter);
    this.policy = new ActivityPolicy(builder.heartbeatTimeout, builder.attempts);
  }

  /** Starts with the agent that runs will name. */
  public static Builder builder(Agent agent) {
    return new Builder().agent(agent);
  }

  /** Gives the worker the workflow and its activities. Call it before the worker starts. */
  public void registerWith(Worker worker) {
    worker.registerWorkflowImplementationFactory(
        AgentWorkflow.class, () -> new RunningAgent(agents, policy));
    worker.registerActivitiesImplementations(new AgentActivities(agents, policy));
  }

  /** Builds {@link TemporalAgents}. */
  public static final class Builder {
    private final List<Agent> agents = new ArrayList<>();
    private Function<Map<String, String>, ToolContext> context = labels -> ToolContext.empty();
    private BiPredicate<Map<String, String>, ToolSpec> toolFilter = (labels, tool) -> true;
    private Duration heartbeatTimeout = Duration.ofSeconds(20);
    private int attempts = 5;

    private Builder() {}

    /**
     * Adds an agent that runs may name, or that a loop of your own forks. Branches, stages and
     * agents that serve as tools are found without this.
     */
    public Builder agent(Agent agent) {
      agents.add(requireNonNull(agent));
      return this;
    }

    /**
     * Makes the requester's context from the labels of their task. The workflow calls this too, so
     * it must be quick, and give the same each time.
     */
    public Builder context(Function<Map<String, String>, ToolContext> fromLabels) {
      context = requireNonNull(fromLabels);
      return this;
    }

    /** Says by a task's labels whether its run may use a tool. It must say the same each time. */
    public Builder toolFilter(BiPredicate<Map<String, String>, ToolSpec> keep) {
      toolFilter = requireNonNull(keep);
      return this;
    }

    /** Sets how long a busy worker may be silent before it counts as lost. The default is 20 s. */
    public Builder heartbeatTimeout(Duration timeout) {
      if (timeout.compareTo(Duration.ofSeconds(1)) < 0) {
        throw new IllegalArgumentException("heartbeatTimeout must be at least 1 s, not " + timeout);
      }
      heartbeatTimeout = timeout;
      return this;
    }

    /**
     * Sets how often in all a call that is safe to repeat is made, when workers are lost or a
     * provider is down. The default is 5.
     */
    public Builder attempts(int total) {
      if (total < 1) {
        throw new IllegalArgumentException("attempts must be at least 1, not " + total);
      }
      attempts = total;
      return this;
    }

    /**
     * Makes the set.
     *
     * @throws IllegalArgumentException if two agents have the same name
     */
    public TemporalAgents build() {
      return new TemporalAgents(this);
    }
  }
}
