package dev.tenon.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.ModelNames;
import dev.tenon.internal.Texts;
import dev.tenon.workflow.Workflow;
import dev.tenon.workflow.WorkflowBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say which workflow a command is about. */
final class WorkflowOptions {
  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec command;

  @Option(
      names = {"--config_file", "--config-file"},
      paramLabel = "FILE",
      description = "A workflow file.")
  @Nullable Path configFile;

  @Option(
      names = "--override",
      arity = "2",
      paramLabel = "PATH VALUE",
      hideParamSyntax = true,
      description = "Set a value of the workflow, such as: workflow.verbose true")
  List<String> overrides = new ArrayList<>();

  @Option(
      names = "--tools",
      paramLabel = "PATH",
      description = "A .java file, source folder, class folder or jar. May be repeated.")
  List<Path> tools = new ArrayList<>();

  @Option(
      names = "--model",
      paramLabel = "PROVIDER:NAME",
      description =
          "The model, in place of any in the file: "
              + ModelNames.EXAMPLE
              + ", local, local:PATH. The default is a provider whose key is set, else local.")
  @Nullable String model;

  @Option(
      names = "--agent",
      paramLabel = "KIND",
      description = "react, rewoo or router, when there is no file. The default is react.")
  @Nullable String agent;

  @Option(names = "--verbose", description = "Show each step, whatever the file says.")
  boolean verbose;

  @Option(names = "--quiet", description = "Show no summary and no steps.")
  boolean quiet;

  Terminal terminal() {
    return Terminal.of(requireNonNull(command));
  }

  boolean hasFile() {
    return configFile != null;
  }

  /** The workflow, ready to run. It shows its steps as its file says, or always if it has none. */
  Workflow load() {
    WorkflowBuilder builder = traced().showProgress(!isQuiet());
    if (verbose || isQuiet() || !hasFile()) {
      builder.verbose(verbose || !isQuiet());
    }
    return announced(made(builder::load));
  }

  /** The workflow, ready to run. It shows its steps only under {@code --verbose}. */
  Workflow loadWithoutSteps() {
    return announced(made(traced().verbose(verbose)::load));
  }

  /** The workflow, checked without any API key. */
  Workflow check() {
    return made(builder().verbose(verbose)::validate);
  }

  /** The workflow with tools that can be called, though its models may lack their keys. */
  Workflow loadWithoutKeys() {
    return made(builder().verbose(verbose)::loadWithoutKeys);
  }

  /** The toolsets of {@code --tools}. */
  ToolClasses ownTools() {
    return ToolPaths.load(tools.stream().map(terminal()::resolve).toList(), terminal());
  }

  private WorkflowBuilder traced() {
    return Telemetry.of(requireNonNull(command)).addTo(builder());
  }

  private WorkflowBuilder builder() {
    if (configFile != null && agent != null) {
      throw new UsageException(
          "--agent cannot stand beside --config_file, whose workflow section chooses the agent.");
    }
    Terminal terminal = terminal();
    WorkflowBuilder builder =
        configFile == null
            ? Workflow.ofAgent(requireNonNullElse(agent, "react"))
            : Workflow.fromFile(terminal.resolve(configFile));
    for (int i = 0; i < overrides.size(); i += 2) {
      builder.override(overrides.get(i), overrides.get(i + 1));
    }
    if (model != null) {
      builder.model(model);
    }
    return builder
        .tools(ownTools().library())
        .fallbackTools(() -> Samples.load(terminal).library())
        .environment(terminal::variable)
        .log(terminal.live().steps());
  }

  // A workflow's own list has the logged warnings too, with their files and lines.
  private Workflow made(Supplier<Workflow> maker) {
    Workflow workflow = TerminalLog.muted(maker);
    workflow.warnings().forEach(terminal()::warn);
    return workflow;
  }

  private Workflow announced(Workflow workflow) {
    if (!isQuiet()) {
      terminal().err().println(Texts.visible(workflow.summary()) + "\n");
    }
    return workflow;
  }

  private boolean isQuiet() {
    return quiet || !terminal().shows(Terminal.Level.INFO);
  }
}
