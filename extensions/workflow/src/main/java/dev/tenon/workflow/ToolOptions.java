package dev.tenon.workflow;

import dev.tenon.agent.ToolAgentBuilder;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.workflow.internal.config.Section;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The options of every agent whose model calls tools. */
final class ToolOptions {
  static final List<String> PROMPT_VARIABLES = List.of("tools", "tool_names");
  static final String NEVER_AN_ANSWER = "A failure is never an answer, so the run fails.";

  private ToolOptions() {}

  /** The parts' tools. One that is named twice, by itself and in its group, counts once. */
  static Toolset toolsOf(List<Part> parts) {
    Map<String, Toolset> tools = new LinkedHashMap<>();
    parts.forEach(part -> tools.putIfAbsent(part.spec().name(), part.tools()));
    return Toolset.join(tools.values().toArray(Toolset[]::new));
  }

  /** The tools that the names under the key stand for. Those that the agent lacks are reported. */
  static Set<String> ownNamed(Declaration function, String key, List<Part> parts) {
    List<String> own = Part.specsOf(parts).stream().map(ToolSpec::name).toList();
    Set<String> named = new HashSet<>();
    for (ToolSpec spec :
        Part.specsOf(function.assembly().resolve(function.options().references(key)))) {
      if (own.contains(spec.name())) {
        named.add(spec.name());
      } else if (!function.assembly().around().connections().mayBeUnlisted(spec.name())) {
        function.options().error(key, spec.name() + " is not among this agent's tool_names.");
      }
    }
    return named;
  }

  static void allowRepeats(Declaration function, ToolAgentBuilder<?> agent, List<Part> parts) {
    ownNamed(function, "allow_repeats", parts).forEach(agent::allowRepeats);
  }

  static boolean showsSchemas(Section options) {
    return options.flag("include_tool_input_schema_in_tool_description").orElse(true);
  }

  /**
   * The attempts at a call. A default that applies to no tool is left out, lest it draw a warning.
   */
  static int attempts(Section options, List<Part> parts, int byDefault) {
    boolean applies =
        parts.stream()
            .anyMatch(
                part ->
                    part.agent() == null && (part.spec().readOnly() || part.spec().idempotent()));
    return Math.max(1, options.integer("tool_call_max_retries", 0).orElse(applies ? byDefault : 1));
  }
}
