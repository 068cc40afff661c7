package dev.tenon.server;

import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.SavedRun;
import dev.tenon.tool.ToolCall;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A call that may have changed something, and what is known of that. */
record Effect(ToolCall call, State state) {
  enum State {
    DONE,
    FAILED,
    UNKNOWN
  }

  static List<Effect> allOf(SavedRun run) {
    // A call that was cut short and then denied ends as one that never ran, but it did begin.
    List<String> doubted =
        run.holds().stream()
            .filter(hold -> hold.reason() == Hold.Reason.EFFECT_UNKNOWN)
            .map(Hold::path)
            .toList();
    return allOf(run.events(), doubted);
  }

  static List<Effect> allOf(List<Event> events, List<String> doubtedPaths) {
    Map<String, Effect> byPath = new LinkedHashMap<>();
    for (Event event : events) {
      if (event instanceof Event.ToolStarted start && start.hasEffect()) {
        byPath.put(event.path(), new Effect(start.call(), State.UNKNOWN));
      } else if (event instanceof Event.ToolEnded end && byPath.containsKey(event.path())) {
        if (end.result().ran() && end.state() == Event.ToolEnded.State.SETTLED) {
          State state = end.result().isError() ? State.FAILED : State.DONE;
          byPath.put(event.path(), new Effect(end.call(), state));
        } else if (!end.result().ran() && !doubtedPaths.contains(event.path())) {
          byPath.remove(event.path());
        }
      }
    }
    return List.copyOf(byPath.values());
  }
}
