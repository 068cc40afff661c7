package dev.tenon.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.ToolAgentBuilder;
import dev.tenon.internal.Names;
import dev.tenon.workflow.internal.config.Reference;
import dev.tenon.workflow.internal.config.Section;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** An agent's {@code handoffs}. Unlike its tools, they may form circles. */
final class HandoffOptions {
  static final String KEY = "handoffs";
  private static final String ENTRY = "workflow";

  private HandoffOptions() {}

  /** An agent that can hand off needs no tools. */
  static List<Part> toolsOf(Declaration function) {
    Section options = function.options();
    return options.json().path(KEY).isEmpty() && !options.json().path(KEY).isTextual()
        ? function.parts("tool_names")
        : function.assembly().resolve(options.references("tool_names"));
  }

  /** Gives the agent its hand-offs. The result is the room that its limits must leave for them. */
  static Cost apply(Declaration function, ToolAgentBuilder<?> agent) {
    Assembly assembly = function.assembly();
    Cost room = Cost.NONE;
    for (Reference target : function.options().references(KEY)) {
      String name = target.name();
      List<String> known = new ArrayList<>(assembly.functions().keys());
      boolean isFunction = known.contains(name);
      known.addAll(List.of(ENTRY, assembly.entryName()));
      room = room.plus(Cost.ONE_CALL);
      if (!known.contains(name)) {
        assembly.error(target, Names.unknown("agent", name, known));
      } else if (!isFunction) {
        agent.handoff(assembly.entryName(), assembly::entry);
      } else if (needsOneUnderWay(name, assembly, new HashSet<>())) {
        agent.handoff(name, () -> assembly.agentNamed(name));
      } else {
        for (Part part : assembly.resolve(List.of(target))) {
          Agent made = part.agent();
          if (made == null) {
            assembly.error(target, name + " is a tool, and only an agent can take a conversation.");
          } else {
            agent.handoffs(made);
            room = room.plus(part.cost());
          }
        }
      }
    }
    return room;
  }

  /** Whether the function cannot be made yet, since it is or uses one that is being made. */
  private static boolean needsOneUnderWay(String name, Assembly assembly, Set<String> visited) {
    if (!assembly.functions().keys().contains(name) || !visited.add(name)) {
      return false;
    }
    return assembly.isUnderWay(name)
        || assembly.functions().json().path(name).properties().stream()
            .filter(option -> !option.getKey().equals(KEY))
            .flatMap(option -> textsIn(option.getValue()))
            .anyMatch(used -> needsOneUnderWay(used, assembly, visited));
  }

  private static Stream<String> textsIn(JsonNode value) {
    List<String> texts = new ArrayList<>(List.of(value.asText().strip()));
    value.forEach(item -> texts.add(item.asText().strip()));
    return texts.stream();
  }
}
