package dev.tenon.workflow;

import dev.tenon.agent.compose.ParallelAgent;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.internal.Names;
import dev.tenon.internal.Schema;
import dev.tenon.tool.ToolSpec;
import dev.tenon.workflow.internal.config.Reference;
import dev.tenon.workflow.internal.config.Section;
import java.util.List;
import java.util.Optional;

/** The two executors, which pass text on to other functions. */
final class ControlFlow {
  private ControlFlow() {}

  static Optional<Part> sequence(Declaration function) {
    Section options = function.options();
    SequentialAgent.Builder sequence = SequentialAgent.builder();
    List<Part> stages = function.parts("tool_list");
    stages.forEach(stage -> sequence.then(Stages.asAgent(stage)));
    boolean strict = options.flag("raise_type_incompatibility").orElse(false);
    for (int i = 1; i < stages.size(); i++) {
      ToolSpec from = stages.get(i - 1).spec();
      ToolSpec to = stages.get(i).spec();
      if (!fits(from, to)) {
        String message =
            "the result of "
                + from.name()
                + " is not sure to be the JSON arguments that "
                + to.name()
                + " needs.";
        if (strict) {
          options.error("tool_list", message);
        } else {
          options.warn("tool_list", message);
        }
      }
    }
    checkExecutionConfig(options.section("tool_execution_config"), options.references("tool_list"));
    options.unsupportedIf("return_error_on_exception", true, ToolOptions.NEVER_AN_ANSWER);
    return function.agent(
        sequence, described(stages, "Passes the request through "), stages, Cost.sumOf(stages));
  }

  static Optional<Part> parallel(Declaration function) {
    ParallelAgent.Builder parallel = ParallelAgent.builder();
    List<Part> branches = function.parts("tool_list");
    branches.forEach(branch -> parallel.branch(Stages.asAgent(branch)));
    if (function.options().flag("return_error_on_exception").orElse(false)) {
      parallel.reportFailures();
    }
    return function.agent(
        parallel,
        described(branches, "Passes the request to all of "),
        branches,
        Cost.sumOf(branches));
  }

  private static boolean fits(ToolSpec from, ToolSpec to) {
    List<String> required = Schema.parse(to.inputSchema()).required();
    Schema result = Schema.parse(from.outputSchema());
    return Stages.takesText(to)
        || result.propertyNames().containsAll(required)
        || (required.size() == 1
            && Schema.parse(to.inputSchema())
                .property(required.get(0))
                .filter(only -> result.types().stream().anyMatch(only::allows))
                .isPresent());
  }

  private static void checkExecutionConfig(Section config, List<Reference> stages) {
    List<String> names = stages.stream().map(Reference::name).toList();
    for (String name : config.keys()) {
      if (!names.contains(name)) {
        config.error(name, Names.unknown("stage", name, names));
      }
      Section stage = config.section(name);
      stage.unsupportedIf(
          "use_streaming", true, "A stage gets the whole result of the one before.");
      stage.warnOfUnknownKeys();
    }
  }

  /** Says more to a router above than the name of the type would. */
  static String described(List<Part> parts, String opening) {
    return opening + Names.list(Part.specsOf(parts).stream().map(ToolSpec::name).toList()) + ".";
  }
}
