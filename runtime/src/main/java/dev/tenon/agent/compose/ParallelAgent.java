package dev.tenon.agent.compose;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AgentBuilder;
import dev.tenon.agent.Loop;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Run;
import dev.tenon.agent.Step;
import dev.tenon.agent.Task;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Builds agents that give one input to all their branches at once, and join the answers. */
public final class ParallelAgent {
  private ParallelAgent() {}

  /** Starts a set of branches. */
  public static Builder builder() {
    return new Builder();
  }

  /** The settings of a set of branches. */
  public static final class Builder extends AgentBuilder<Builder> {
    private final List<Agent> branches = new ArrayList<>();
    private boolean reportFailures;

    private Builder() {
      super(null, "parallel");
    }

    /**
     * Adds a branch. The answer has each branch's name, a colon and on the next line its answer, in
     * the order added, with an empty line between them. Use {@link Agent#ofTool} for a tool.
     */
    public Builder branch(Agent branch) {
      branches.add(requireNonNull(branch));
      return this;
    }

    /**
     * Puts {@code ERROR:} and the reason in a failed branch's place, unless all of them fail. By
     * default the first failure ends the run and cancels the other branches.
     */
    public Builder reportFailures() {
      reportFailures = true;
      return this;
    }

    @Override
    public Agent build() {
      if (branches.isEmpty()) {
        throw new IllegalArgumentException("A parallel agent needs at least one branch");
      }
      List<Agent> all = List.copyOf(branches);
      return assemble(new ParallelLoop(all, reportFailures), all, List.of());
    }
  }

  private record ParallelLoop(List<Agent> branches, boolean reportFailures) implements Loop {
    @Override
    public String answer(Run run) {
      Task task = Task.of(run.input()).withHistory(run.history());
      List<Step<Outcome>> steps = branches.stream().map(branch -> run.fork(branch, task)).toList();
      String[] blocks = new String[steps.size()];
      int failures = 0;
      for (Set<Step<Outcome>> running = new LinkedHashSet<>(steps); !running.isEmpty(); ) {
        Step<Outcome> ended = run.awaitAny(running);
        running.remove(ended);
        int index = steps.indexOf(ended);
        Outcome outcome = run.await(ended);
        boolean reported = !outcome.isAnswered() && reportFailures && ++failures < steps.size();
        Agent branch = branches.get(index);
        blocks[index] =
            branch.name()
                + ":\n"
                + (reported ? "ERROR: " + outcome : run.answerOf(branch, outcome));
      }
      return String.join("\n\n", blocks);
    }
  }
}
