package dev.tenon.agent;

import static java.util.stream.Collectors.joining;

import dev.tenon.internal.Schema;
import dev.tenon.tool.ToolSpec;
import java.util.List;

/** Describes tools to a model in text. */
@FunctionalInterface
public interface ToolFormatter {
  /** The text for a prompt's {@code {tools}}. */
  String format(List<ToolSpec> tools);

  /** A line for each tool, with its name and description. */
  static ToolFormatter brief() {
    return tools -> tools.stream().map(ToolFormatter::line).collect(joining("\n"));
  }

  /**
   * A line for each tool, with its parameters' names, for a model that schemas would distract. A
   * question mark follows those that are optional.
   */
  static ToolFormatter signatures() {
    return tools -> tools.stream().map(ToolFormatter::signature).collect(joining("\n"));
  }

  /** Each tool with the JSON Schema of its input. */
  static ToolFormatter withInputs() {
    return tools -> tools.stream().map(ToolFormatter::withInput).collect(joining("\n"));
  }

  /** Each tool with the JSON Schemas of its input and its result. */
  static ToolFormatter withInputsAndResults() {
    return tools ->
        tools.stream()
            .map(tool -> withInput(tool) + "\n  result: " + tool.outputSchema())
            .collect(joining("\n"));
  }

  /** An XML element for each tool, with its description and the JSON Schema of its input. */
  static ToolFormatter xml() {
    return tools ->
        tools.stream()
            .map(
                tool ->
                    "<tool_spec name=\"%s\">\n%s\ninput: %s\n</tool_spec>"
                        .formatted(
                            tool.name(),
                            tool.description().replace("</", "&lt;/"),
                            tool.inputSchema()))
            .collect(joining("\n"));
  }

  /** The names with commas between them, for a prompt's {@code {tool_names}}. */
  static String names(List<ToolSpec> tools) {
    return tools.stream().map(ToolSpec::name).collect(joining(", "));
  }

  private static String withInput(ToolSpec tool) {
    return line(tool) + "\n  input: " + tool.inputSchema();
  }

  private static String signature(ToolSpec tool) {
    Schema input = Schema.parse(tool.inputSchema());
    List<String> required =
        input.alternatives().stream().flatMap(form -> form.required().stream()).toList();
    String parameters =
        input.propertyNames().stream()
            .map(name -> required.contains(name) ? name : name + "?")
            .collect(joining(", "));
    return line(tool.name() + "(" + parameters + ")", tool);
  }

  private static String line(ToolSpec tool) {
    return line(tool.name(), tool);
  }

  private static String line(String head, ToolSpec tool) {
    return "- " + head + (tool.description().isEmpty() ? "" : ": " + tool.description());
  }
}
