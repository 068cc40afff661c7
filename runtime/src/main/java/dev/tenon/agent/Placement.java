package dev.tenon.agent;

import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where a run stands, and what it takes over from the run above it.
 *
 * @param toolThread where tools run if that is an outer caller's thread, else null
 * @param recorder null unless the run has a journal and its steps can be replayed from it
 * @param speaker the run that handed over to this one, so that their answers are the same
 */
record Placement(
    @Nullable Scope parent,
    String path,
    Hooks hooks,
    @Nullable Predicate<ToolSpec> toolFilter,
    CallGate gate,
    @Nullable Executor toolThread,
    @Nullable Run speaker,
    @Nullable Recorder recorder) {

  /** At the top, unless the task's context came from a tool call. */
  static Placement of(Agent agent, Task task) {
    return task.context().supervisor() instanceof SupervisedCall call
        ? call.place(agent, task.context())
        : top(agent, null);
  }

  static Placement top(Agent agent, @Nullable Recorder recorder) {
    return new Placement(
        null, agent.name(), Hooks.NONE, null, new CallGate(List.of()), null, null, recorder);
  }

  /** This placement with what the agent and its task add. */
  Placement with(Hooks own, Task task) {
    Predicate<ToolSpec> filter = task.toolFilter();
    if (toolFilter != null) {
      filter = filter == null ? toolFilter : toolFilter.and(filter);
    }
    Hooks all = own.plus(task.listeners()).inside(hooks);
    return new Placement(parent, path, all, filter, gate, toolThread, speaker, recorder);
  }

  Placement onThread(Executor thread) {
    return new Placement(parent, path, hooks, toolFilter, gate, thread, speaker, recorder);
  }

  /** The place of a run that this one starts and waits for. */
  Placement below(Scope scope, String childPath, @Nullable Run handingOver) {
    return new Placement(
        scope, childPath, hooks, toolFilter, gate, toolThread, handingOver, recorder);
  }

  /**
   * The place of a run that a tool starts. The tool holds its turn at the gate, and perhaps the
   * caller's thread, so the new run must need neither. Nor can it pause, with the tool's code on
   * the stack.
   */
  Placement insideTool(Scope scope, String childPath) {
    return new Placement(
        scope, childPath, hooks, toolFilter, new CallGate(scope.chain()), null, null, null);
  }
}
