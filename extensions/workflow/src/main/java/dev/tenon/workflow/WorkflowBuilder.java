package dev.tenon.workflow;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hooks;
import dev.tenon.agent.Listener;
import dev.tenon.agent.StepLog;
import dev.tenon.agent.Tracer;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatModel;
import dev.tenon.tool.Toolset;
import dev.tenon.workflow.internal.DotEnv;
import dev.tenon.workflow.internal.config.ConfigFiles;
import dev.tenon.workflow.internal.config.Node;
import dev.tenon.workflow.internal.config.Overrides;
import dev.tenon.workflow.internal.config.Problems;
import dev.tenon.workflow.internal.config.Section;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects what a workflow needs besides its file. */
public final class WorkflowBuilder {
  private final @Nullable Path file;
  private final String agentKind;
  private final List<Map.Entry<String, String>> overrides = new ArrayList<>();
  private final ToolLibrary library = new ToolLibrary();
  private Supplier<ToolLibrary> fallback = ToolLibrary::new;
  private Function<String, @Nullable String> environment = System::getenv;
  private @Nullable Path dotEnv;
  private @Nullable String modelName;
  private @Nullable ChatModel model;
  private PrintStream log = System.err;
  private @Nullable Boolean verbose;
  private boolean showsProgress;
  private @Nullable Tracer tracer;

  WorkflowBuilder(@Nullable Path file, String agentKind) {
    this.file = file;
    this.agentKind = agentKind;
  }

  /** Sets the value at a path such as {@code llms.main.temperature}, in place of the file's. */
  public WorkflowBuilder override(String path, String value) {
    overrides.add(Map.entry(path, value));
    return this;
  }

  /** Adds tools. A function's {@code _type} may be the name of any of them. */
  public WorkflowBuilder tools(Toolset tools) {
    library.add(tools);
    return this;
  }

  /** Adds tools, groups and function types. They win over built-in ones of the same name. */
  public WorkflowBuilder tools(ToolLibrary more) {
    library.addAll(more);
    return this;
  }

  /** Sets where to look for a {@code _type} that is found nowhere else. It is asked only then. */
  public WorkflowBuilder fallbackTools(Supplier<ToolLibrary> library) {
    fallback = requireNonNull(library);
    return this;
  }

  /** Sets where variables and API keys are looked up. The default is {@code System::getenv}. */
  public WorkflowBuilder environment(Function<String, @Nullable String> environment) {
    this.environment = requireNonNull(environment);
    return this;
  }

  /** Takes the variables that the environment lacks from a {@code .env} file, if it is there. */
  public WorkflowBuilder dotEnv(Path file) {
    dotEnv = requireNonNull(file);
    return this;
  }

  /**
   * Uses one model in place of all that the file names, without their settings.
   *
   * @param name {@code provider:name}, {@code local}, or {@code local:} and a name or path
   */
  public WorkflowBuilder model(String name) {
    modelName = requireNonNull(name);
    model = null;
    return this;
  }

  /** Uses this model in place of all that the file names. */
  public WorkflowBuilder model(ChatModel model) {
    this.model = requireNonNull(model);
    modelName = null;
    return this;
  }

  /** Sets where steps and a local model's download are shown. The default is standard error. */
  public WorkflowBuilder log(PrintStream out) {
    log = requireNonNull(out);
    return this;
  }

  /** Shows the steps of all agents or of none, whatever the file's {@code verbose} options say. */
  public WorkflowBuilder verbose(boolean verbose) {
    this.verbose = verbose;
    return this;
  }

  /** Shows the progress that tools report, even if the workflow's agent does not show its steps. */
  public WorkflowBuilder showProgress(boolean show) {
    showsProgress = show;
    return this;
  }

  /** Sets a tracer for the workflow's agent and all that it runs. */
  public WorkflowBuilder tracer(Tracer tracer) {
    this.tracer = requireNonNull(tracer);
    return this;
  }

  /**
   * Makes the workflow. It connects to the MCP servers that the file names, and sends no other
   * request.
   *
   * @throws WorkflowException with every error, a missing API key included
   */
  public Workflow load() {
    return make(/* needsKeys= */ true, /* connects= */ true);
  }

  /**
   * As {@link #load}, but it needs no API key. A model that lacks its key fails when it is asked.
   *
   * @throws WorkflowException with every error
   */
  public Workflow loadWithoutKeys() {
    return make(/* needsKeys= */ false, /* connects= */ true);
  }

  /**
   * As {@link #loadWithoutKeys}, but it starts no process and sends no request. The tools of MCP
   * servers are not known, so stand-ins that refuse every call take their place.
   *
   * @throws WorkflowException with every error
   */
  public Workflow validate() {
    return make(/* needsKeys= */ false, /* connects= */ false);
  }

  private Workflow make(boolean needsKeys, boolean connects) {
    Connections connections = new Connections(connects);
    try {
      return assemble(needsKeys, connections);
    } catch (RuntimeException e) {
      connections.close();
      throw e;
    }
  }

  private Workflow assemble(boolean needsKeys, Connections connections) {
    Problems problems = new Problems();
    Function<String, @Nullable String> variables = variables(problems);
    Catalog catalog = new Catalog(library, fallback);
    EffectiveConfig effective = new EffectiveConfig();
    Node.Table tree =
        file == null
            ? PlainAgent.describe(agentKind, catalog)
            : ConfigFiles.read(file, effective.watching(variables), problems)
                .orElseThrow(() -> failure(problems));
    for (Map.Entry<String, String> override : overrides) {
      tree = Overrides.apply(tree, override.getKey(), override.getValue(), problems);
    }
    Section config = Section.root(tree, problems);
    Surroundings around = new Surroundings(variables, file, log, verbose, needsKeys, connections);
    Llms llms = new Llms(config.section("llms"), around, problems, modelName, model);
    Assembly assembly = new Assembly(config, catalog, llms, around, problems);
    Optional<Agent> agent = assembly.workflow().map(this::traced).map(this::showingProgress);
    String models = (llms.settle() + "\n" + assembly.embedders().settle()).strip();
    Toolset tools = assembly.allTools();
    assembly.embedders().warnIfUnused();
    OtherSections.check(config, llms);
    if (problems.errorCount() > 0) {
      throw failure(problems);
    }
    problems
        .warnings()
        .forEach(
            warning -> System.getLogger("dev.tenon").log(System.Logger.Level.WARNING, warning));
    List<String> warnings =
        Stream.concat(problems.warnings().stream(), assembly.agentWarnings().stream()).toList();
    String contents = file == null ? "" : OtherSections.summary(config);
    return new Workflow(
        agent.orElseThrow(),
        tools,
        llms,
        config,
        effective,
        file,
        (contents + models).strip(),
        warnings,
        connections);
  }

  private Agent showingProgress(Agent agent) {
    if (!showsProgress || !agent.hooks().listeners().isEmpty()) {
      return agent;
    }
    StepLog lines = StepLog.to(log);
    Listener onlyProgress =
        event -> {
          if (event instanceof Event.ToolProgress) {
            lines.onEvent(event);
          }
        };
    return agent.inside(Hooks.NONE.plus(List.of(onlyProgress)));
  }

  private Agent traced(Agent agent) {
    return tracer == null ? agent : agent.inside(Hooks.of(List.of(), List.of(tracer)));
  }

  private Function<String, @Nullable String> variables(Problems problems) {
    try {
      return dotEnv == null
          ? environment
          : DotEnv.beneath(
              environment, dotEnv, warning -> problems.warn(Assembly.NOWHERE, warning));
    } catch (IllegalArgumentException e) {
      throw new WorkflowException(Texts.messageOf(e));
    }
  }

  private static WorkflowException failure(Problems problems) {
    return new WorkflowException(problems.errors(), problems.warnings());
  }
}
