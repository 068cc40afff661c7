package dev.tenon.workflow;

import dev.tenon.tool.Toolset;
import dev.tenon.workflow.internal.config.Section;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
