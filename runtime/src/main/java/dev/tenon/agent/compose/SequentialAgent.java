package dev.tenon.agent.compose;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AgentBuilder;
import dev.tenon.agent.Run;
import dev.tenon.agent.Task;
import java.util.ArrayList;
import java.util.List;

/** Builds agents in which each stage's answer is the next one's input. */
public final class SequentialAgent {
  private SequentialAgent() {}

  /** Starts a sequence. */
  public static Builder builder() {
    return new Builder();
  }

  /** The settings of a sequence. */
  public static final class Builder extends AgentBuilder<Builder> {
    private final List<Agent> stages = new ArrayList<>();

    private Builder() {
      super(null, "sequence");
    }

    /**
     * Adds a stage. Each sees the history, the last gives the answer, and one that fails ends the
     * run. Use {@link Agent#ofTool} for a tool.
     */
    public Builder then(Agent stage) {
      stages.add(requireNonNull(stage));
      return this;
    }

    @Override
    public Agent build() {
      if (stages.isEmpty()) {
        throw new IllegalArgumentException("A sequence needs at least one stage");
      }
      List<Agent> all = List.copyOf(stages);
      return assemble(run -> answer(run, all), all, List.of());
    }
  }

  private static String answer(Run run, List<Agent> stages) {
    String text = run.input();
    for (Agent stage : stages.subList(0, stages.size() - 1)) {
      text =
          run.answerOf(stage, run.await(run.fork(stage, Task.of(text).withHistory(run.history()))));
    }
    return run.handOver(stages.get(stages.size() - 1), text);
  }
}
