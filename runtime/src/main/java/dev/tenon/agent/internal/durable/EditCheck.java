package dev.tenon.agent.internal.durable;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.internal.Edit;
import dev.tenon.tool.MisfitException;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Holds changed arguments to their tool's own reader, or else to the schema in the journal.
 *
 * @param agents the run's agent, if it is at hand
 */
record EditCheck(List<Agent> agents, ToolContext context) {
  static final EditCheck BY_SCHEMA = new EditCheck(List.of(), ToolContext.empty());

  /** Throws {@link IllegalArgumentException} if the tool would refuse the arguments. */
  void require(Edit edit, Hold hold, RecordedRun past) {
    String name = hold.call().name();
    RecordedCall step = past.call(hold.path());
    if (!step.call().name().equals(name)) {
      throw new IllegalArgumentException(
          step.call().name() + " makes this call in its own code, so it cannot be changed.");
    }
    toolsAt(hold, step.signature(), past)
        .orElseGet(
            () ->
                Toolset.of(
                    ToolSpec.builder(name).inputSchema(step.signature()).build(),
                    (arguments, unused) -> ToolResult.done()))
        .check(name, edit.arguments(), context)
        .filter(error -> error.failure().orElse(null) == ToolResult.Failure.BAD_ARGUMENTS)
        .ifPresent(
            error -> {
              throw new MisfitException(error.text(), error.faults());
            });
  }

  private Optional<Toolset> toolsAt(Hold hold, String signature, RecordedRun past) {
    String owner = "";
    for (Event event : past.events()) {
      if (event instanceof Event.RunStarted run && hold.path().startsWith(run.path() + "/")) {
        owner = run.agent();
      }
    }
    List<Agent> all = new ArrayList<>(agents);
    for (int i = 0; i < all.size(); i++) {
      Toolset tools = all.get(i).spec().tools().all();
      ToolSpec tool = tools.spec(hold.call().name()).orElse(null);
      if (all.get(i).name().equals(owner) && JournalRecorder.signature(tool).equals(signature)) {
        return Optional.of(tools);
      }
      all.get(i).spec().nestedAgents().stream().filter(it -> !all.contains(it)).forEach(all::add);
    }
    return Optional.empty();
  }
}
