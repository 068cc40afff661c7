package dev.tenon.cli;

import static java.util.stream.Collectors.joining;

import dev.tenon.internal.Json;
import dev.tenon.server.internal.SpecJson;
import dev.tenon.tool.ToolSpec;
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
                ? Json.write(Json.array().addAll(specs.stream().map(SpecJson::of).toList()))
                : specs.stream().map(ToolsCommand::toText).collect(joining("\n\n")));
    return Exit.DONE;
  }

  private static String toText(ToolSpec spec) {
    List<String> marks =
        SpecJson.marks(spec)
            .propertyStream()
            .filter(mark -> mark.getValue().asBoolean())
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
}
