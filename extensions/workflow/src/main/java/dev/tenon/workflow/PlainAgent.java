package dev.tenon.workflow;

import static java.util.stream.Collectors.joining;

import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolSpec;
import dev.tenon.workflow.ToolLibrary.Shelf;
import dev.tenon.workflow.internal.config.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes the configuration that stands in for a file: one agent over all the tools. */
final class PlainAgent {
  private static final List<String> KINDS = List.of("react", "rewoo", "router");

  private PlainAgent() {}

  static Node.Table describe(String name, Catalog catalog) {
    String kind =
        Names.match(name, KINDS)
            .orElseThrow(() -> new WorkflowException(Names.unknown("kind of agent", name, KINDS)));
    boolean routes = kind.equals("router");
    Map<String, Node> functions = new LinkedHashMap<>();
    List<String> names = new ArrayList<>();
    for (Shelf shelf : catalog.shelves()) {
      List<ToolSpec> needingAnAgent = new ArrayList<>();
      for (ToolSpec spec : shelf.tools().specs()) {
        functions.put(spec.name(), options(Map.of("_type", text(spec.name()))));
        if (routes && !Stages.takesText(spec)) {
          needingAnAgent.add(spec);
        } else {
          names.add(spec.name());
        }
      }
      if (!needingAnAgent.isEmpty()) {
        String branch = Texts.head(shelf.simpleName().replaceAll("\\W", "_"), 50) + "_agent";
        while (functions.containsKey(branch)) {
          branch += "_";
        }
        functions.put(branch, agentOver(needingAnAgent));
        names.add(branch);
      }
    }
    if (names.isEmpty()) {
      throw new WorkflowException("The agent has no tools.");
    }
    Map<String, Node> workflow =
        Map.of(
            "_type",
            text(kind + "_agent"),
            "name",
            text(kind),
            routes ? "branches" : "tool_names",
            list(names));
    return options(Map.of("functions", table(functions), "workflow", options(workflow)));
  }

  /**
   * A router hands on the request as it is, so tools that need arguments get an agent to write
   * them.
   */
  private static Node agentOver(List<ToolSpec> tools) {
    String description =
        tools.stream().map(spec -> spec.name() + ": " + spec.description()).collect(joining(" "));
    return options(
        Map.of(
            "_type", text("react_agent"),
            "description", text(description),
            "tool_names", list(tools.stream().map(ToolSpec::name).toList())));
  }

  private static Node text(String text) {
    return new Node.Scalar(Assembly.NOWHERE, text, Node.Style.QUOTED);
  }

  private static Node list(List<String> names) {
    return new Node.Items(Assembly.NOWHERE, names.stream().map(PlainAgent::text).toList());
  }

  /** Sorted, since the order of {@code Map.of} changes from one JVM to the next. */
  private static Node.Table options(Map<String, Node> values) {
    return table(new TreeMap<>(values));
  }

  private static Node.Table table(Map<String, Node> values) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>();
    values.forEach((key, value) -> entries.put(key, new Node.Entry(Assembly.NOWHERE, value)));
    return new Node.Table(Assembly.NOWHERE, entries);
  }
}
