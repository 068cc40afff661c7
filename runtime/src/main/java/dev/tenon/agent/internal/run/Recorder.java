package dev.tenon.agent.internal.run;

import dev.tenon.agent.Event;
import dev.tenon.agent.Task;
import dev.tenon.agent.spi.Host;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolCall;
import java.util.List;
import java.util.Map;

/**
 * What a run and those nested in it need of their journal. As it stands here it keeps nothing and
 * remembers nothing. Whatever writes is called through {@link Scope#record}.
 */
public interface Recorder {
  Recorder NONE = new Recorder() {};

  /** The same for every attempt at the run. */
  default String runId(Host host) {
    return host.newRunId();
  }

  default boolean isResumed() {
    return false;
  }

  /** Whether release 0.1.0 began the journal, so that untrusted text holds no call. */
  default boolean predatesMarks() {
    return false;
  }

  /** Writes the outermost run's task, unless that has been done. Nothing is written before it. */
  default void begin(Task task) {}

  /** Whether a replayed loop is only saying again what the journal has. */
  default boolean isRepeated(Event event, String run) {
    return false;
  }

  /** Writes an event of the run with this path. */
  default void event(Event event, String run) {}

  /** Writes that a call whose start has been written did not begin, so it is not in doubt. */
  default void withdraw(Event.ToolStarted call, String run) {}

  /** The caller's approvals that earlier attempts used, each with the step that used it. */
  default Map<ToolCall, String> approvalsSpent() {
    return Map.of();
  }

  /** Writes that the call is about to run on an approval from the caller's context. */
  default void spent(String path, ToolCall exact) {}

  /** Writes usage that is in no event. */
  default void paid(String path, Usage usage) {}

  /** The calls that wait for a person to say whether they had their effect. */
  default List<ToolCall> heldInDoubt() {
    return List.of();
  }

  /** One loop's part of the journal. */
  default Replay replayOf(Scope scope) {
    return Replay.NONE;
  }
}
