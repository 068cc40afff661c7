package dev.tenon.workflow;

import dev.tenon.agent.Agent;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function or a group, once it is made.
 *
 * @param tools the function as one tool, or the group's members
 * @param agent the function's agent, if it is one
 * @param uses the tools that the agent has
 */
record Part(Toolset tools, @Nullable Agent agent, List<ToolSpec> uses, Cost cost) {
  static Part of(Toolset tools) {
    return new Part(tools, null, List.of(), Cost.ONE_CALL);
  }

  static List<ToolSpec> specsOf(List<Part> parts) {
    return parts.stream().flatMap(part -> part.tools.specs().stream()).toList();
  }

  /** A part for each tool. Each also brings the tools that a group gains later. */
  Stream<Part> members() {
    if (tools.specs().size() == 1) {
      return Stream.of(this);
    }
    return tools.specs().stream()
        .map(ToolSpec::name)
        .map(name -> with(other -> other.equals(name) || tools.spec(other).isEmpty()));
  }

  /** The part for this one tool, and never for another. */
  Optional<Part> member(String name) {
    return tools.spec(name).map(spec -> with(name::equals));
  }

  private Part with(Predicate<String> names) {
    return new Part(tools.filter(spec -> names.test(spec.name())), null, uses, cost);
  }

  /** The one tool of a function or member. */
  ToolSpec spec() {
    return tools.specs().get(0);
  }
}
