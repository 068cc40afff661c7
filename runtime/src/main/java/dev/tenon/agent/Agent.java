package dev.tenon.agent;

import static java.util.Objects.requireNonNull;

import dev.tenon.journal.Journal;
import dev.tenon.model.ChatModel;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.function.UnaryOperator;

/** A loop with its model, tools and limits. It is immutable, and safe to run many times at once. */
public final class Agent {
  private final AgentSpec spec;
  private final Hooks hooks;

  Agent(AgentSpec spec, Hooks hooks) {
    this.spec = spec;
    this.hooks = hooks;
  }

  /** Starts an agent around a loop of your own. */
  public static Builder builder(ChatModel model, Loop loop) {
    return new Builder(model, loop);
  }

  /**
   * An agent that gives its input to one tool and answers with the result, with no model.
   *
   * @throws IllegalArgumentException unless the tool has exactly one required parameter, a string
   */
  public static Agent ofTool(Toolset tools, String name) {
    return ToolAgent.of(tools, name);
  }

  /**
   * As {@link #ofTool(Toolset, String)} for any tool, given how the input becomes its arguments.
   */
  public static Agent ofTool(Toolset tools, String name, UnaryOperator<String> arguments) {
    return ToolAgent.of(tools, name, arguments);
  }

  /** The name that a router or a parent agent knows it by. */
  public String name() {
    return spec.identity().name();
  }

  /** What it is good for, for a router or a parent agent. */
  public String description() {
    return spec.identity().description();
  }

  /** Settings that are allowed but probably not meant. Each was logged when the agent was built. */
  public List<String> warnings() {
    return spec.warnings();
  }

  /** Works on the input until there is an outcome. A failure is an outcome, and is not thrown. */
  public Outcome run(String input) {
    return run(Task.of(input));
  }

  /** Works on the task until there is an outcome. A failure is an outcome, and is not thrown. */
  public Outcome run(Task task) {
    return Engine.get().run(this, task);
  }

  /**
   * Works on the task until it has an answer of this type. One that does not fit goes back to the
   * model, a bounded number of times.
   *
   * @throws RunFailedException if the run ends without an answer
   */
  public <T> T run(Task task, AnswerType<T> type) {
    return type.read(run(task.withAnswerType(type)).text());
  }

  /** Takes up the run in a journal, with an empty context. */
  public Outcome resume(Journal journal) {
    return resume(journal, task -> task);
  }

  /**
   * Takes up the run in a journal. No finished call is made again, and a run that is over gives its
   * outcome as it was.
   *
   * @param again adds to the stored task what a journal cannot hold: the requester's context, the
   *     filter on tools, listeners
   */
  public Outcome resume(Journal journal, UnaryOperator<Task> again) {
    return Engine.get().resume(this, journal, again);
  }

  /**
   * Takes up a run that was started with this type of answer.
   *
   * @throws RunFailedException if the run ends without an answer
   */
  public <T> T resume(Journal journal, UnaryOperator<Task> again, AnswerType<T> type) {
    return type.read(resume(journal, task -> again.apply(task).withAnswerType(type)).text());
  }

  /** This agent as a tool with one parameter, {@code input}. It shares its caller's limits. */
  public Toolset asTool() {
    return AgentTool.of(this);
  }

  /** What a task's filter on tools sees of this agent. */
  public ToolSpec toolSpec() {
    return spec.loop() instanceof ToolAgent ? spec.identity() : AgentTool.specOf(this);
  }

  /** This agent inside more hooks, as it would be if it were nested in an agent that has them. */
  public Agent inside(Hooks outer) {
    return new Agent(spec, hooks.inside(outer));
  }

  /** What it was built from. */
  public AgentSpec spec() {
    return spec;
  }

  /** Its settings that also hold for the agents nested in it. */
  public Hooks hooks() {
    return hooks;
  }

  @Override
  public String toString() {
    return "Agent[" + name() + "]";
  }

  /** Builds an agent around a loop of your own. */
  public static final class Builder extends ToolAgentBuilder<Builder> {
    private final Loop loop;

    private Builder(ChatModel model, Loop loop) {
      super(model, "agent");
      this.loop = requireNonNull(loop);
    }

    @Override
    public Agent build() {
      // The loop may fork any agent, so nothing says that it only reads.
      return assemble(loop, List.of(), List.of(), /* mayHaveEffects= */ true);
    }
  }
}
