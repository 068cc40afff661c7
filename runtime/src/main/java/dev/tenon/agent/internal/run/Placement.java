package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Hooks;
import dev.tenon.agent.Task;
import dev.tenon.agent.spi.Host;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where a run stands, and what it takes over from the run above it.
 *
 * @param toolThread where tools run if that is an outer caller's thread, else null
 * @param speaker the run that handed over to this one, so that their answers are the same
 * @param recorder where the run's steps are replayed from. Its events go to the outermost run's.
 */
record Placement(
    @Nullable Scope parent,
    String path,
    Host host,
    Hooks hooks,
    @Nullable Predicate<ToolSpec> toolFilter,
    CallGate gate,
    @Nullable Executor toolThread,
    @Nullable ActiveRun speaker,
    Recorder recorder) {

  static Placement top(Agent agent, Host host, Recorder recorder) {
    return new Placement(
        null, agent.name(), host, Hooks.NONE, null, new CallGate(List.of()), null, null, recorder);
  }

  /** This placement with what the agent and its task add. */
  Placement with(Hooks own, Task task) {
    Predicate<ToolSpec> filter = task.toolFilter().orElse(null);
    if (toolFilter != null) {
      filter = filter == null ? toolFilter : toolFilter.and(filter);
    }
    Hooks all = own.plus(task.listeners()).inside(hooks);
    return new Placement(parent, path, host, all, filter, gate, toolThread, speaker, recorder);
  }

  /** Whether a run that this one speaks for is of this agent, and so applies its guardrails. */
  boolean speaksFor(Agent agent) {
    return speaker != null && speaker.speaksFor(agent);
  }

  /** Whether what this run answers has yet to pass a guardrail, of its own or further up. */
  boolean guardsAnswer() {
    return !hooks.guardrails().answer().isEmpty()
        || (speaker != null && requireNonNull(parent).guardsAnswer());
  }

  Placement onThread(Executor thread) {
    return new Placement(parent, path, host, hooks, toolFilter, gate, thread, speaker, recorder);
  }

  /** The place of a run that this one starts and waits for. */
  Placement below(Scope scope, String childPath, @Nullable ActiveRun handingOver) {
    return new Placement(
        scope, childPath, host, hooks, toolFilter, gate, toolThread, handingOver, recorder);
  }

  /**
   * The place of a run that a tool starts. The tool holds its turn at the gate, and perhaps the
   * caller's thread, so the new run must need neither. Nor can it pause, with the tool's code on
   * the stack.
   */
  Placement insideTool(Scope scope, String childPath) {
    return new Placement(
        scope,
        childPath,
        host,
        hooks,
        toolFilter,
        new CallGate(scope.chain()),
        null,
        null,
        Recorder.NONE);
  }
}
