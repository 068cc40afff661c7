package dev.tenon.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Lists tools as a model sees them. */
@Command(name = "tools", description = "List tools with their schemas.", sortOptions = false)
final class ToolsCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Print a JSON array.")
  boolean json;

  @Mixin WorkflowOptions options = new WorkflowOptions();

  @Override
  public Integer call() {
    List<ToolSpec> specs = ToolChoice.listed(options).specs();
    options
        .terminal()
        .result(
            json
                ? Json.write(Json.array().addAll(specs.stream().map(ToolsCommand::toJson).toList()))
                : specs.stream().map(ToolsCommand::toText).collect(joining("\n\n")));
    return Exit.DONE;
  }

  private static String toText(ToolSpec spec) {
    List<String> marks =
        marksOf(spec).entrySet().stream()
            .filter(Map.Entry::getValue)
            .map(Map.Entry::getKey)
            .toList();
    return spec.name()
        + (marks.isEmpty() ? "" : " (" + String.join(", ", marks) + ")")
        + "\n"
        + spec.description().indent(2)
        + "  input:  "
        + spec.inputSchema()
        + "\n  result: "
        + spec.outputSchema();
  }

  private static JsonNode toJson(ToolSpec spec) {
    ObjectNode tool = Json.object().put("name", spec.name()).put("description", spec.description());
    tool.set("input_schema", Json.parse(spec.inputSchema()));
    tool.set("output_schema", Json.parse(spec.outputSchema()));
    marksOf(spec).forEach(tool::put);
    spec.timeout().ifPresent(timeout -> tool.put("timeout_ms", timeout.toMillis()));
    return tool;
  }

  private static Map<String, Boolean> marksOf(ToolSpec spec) {
    Map<String, Boolean> marks = new LinkedHashMap<>();
    marks.put("read_only", spec.readOnly());
    marks.put("idempotent", spec.idempotent());
    marks.put("sequential", spec.sequential());
    marks.put("requires_approval", spec.requiresApproval());
    marks.put("return_direct", spec.returnDirect());
    return marks;
  }
}
