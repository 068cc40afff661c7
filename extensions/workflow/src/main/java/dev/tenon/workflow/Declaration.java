package dev.tenon.workflow;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AgentBuilder;
import dev.tenon.agent.Event;
import dev.tenon.agent.Listener;
import dev.tenon.agent.PromptTemplate;
import dev.tenon.agent.StepLog;
import dev.tenon.internal.Names;
import dev.tenon.model.ChatModel;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.workflow.internal.config.Reference;
import dev.tenon.workflow.internal.config.Section;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A function or group as a file declares it, with the options that all of them share. */
record Declaration(String name, String type, boolean isGroup, Section options, Assembly assembly) {
  static final String MEMBER_SEPARATOR = "__";

  /** The {@code _type} without its package, if it has one. Its absence is reported. */
  static Optional<String> typeOf(Section options) {
    String key = options.spelling("_type", "type");
    options.require(key);
    return options.text(key).map(type -> type.substring(type.lastIndexOf('/') + 1).strip());
  }

  /** As {@link #typeOf}, if it is one of these. Any other is reported. */
  static Optional<String> typeAmong(String thing, List<String> types, Section options) {
    Optional<String> written = typeOf(options);
    Optional<String> match = written.flatMap(type -> Names.match(type, types));
    if (written.isPresent() && match.isEmpty()) {
      options.error(options.spelling("_type", "type"), Names.unknown(thing, written.get(), types));
    }
    return match;
  }

  /** The model that {@code llm_name} names, else the one at hand. */
  ChatModel model() {
    return assembly.llms().of(options);
  }

  /** What the names under the key stand for. There must be at least one. */
  List<Part> parts(String key) {
    int errors = assembly.problems().errorCount();
    List<Reference> names = options.references(key);
    if (names.isEmpty() && errors == assembly.problems().errorCount()) {
      options.require(key);
      if (options.has(key)) {
        options.error(key, "must name at least one function.");
      }
    }
    return assembly.resolve(names);
  }

  /** Gives the option's text to the setter, if it is a template with the right variables. */
  void prompt(String key, List<String> required, List<String> optional, Consumer<String> setter) {
    options
        .text(key)
        .ifPresent(
            template ->
                options.attempt(
                    key,
                    () -> {
                      PromptTemplate.of(template).checked("prompt", required, optional);
                      setter.accept(template);
                    }));
  }

  /** This function as the one tool given. */
  Optional<Part> tool(Toolset tool) {
    if (tool.specs().size() != 1) {
      throw new IllegalArgumentException(
          type + " has " + tool.specs().size() + " tools, so it belongs under function_groups.");
    }
    options.flag("verbose");
    Optional<String> description = options.text("description");
    return Optional.of(
        Part.of(
            tool.mapSpecs(marksIn(options))
                .mapSpecs(
                    spec ->
                        spec.toBuilder()
                            .name(name)
                            .description(description.orElse(spec.description()))
                            .build())));
  }

  /** Gives one tool what its options say about untrusted text. */
  static UnaryOperator<ToolSpec> marksIn(Section options) {
    Optional<Boolean> untrusted = options.flag("untrusted");
    List<String> freed = options.texts("accepts_untrusted");
    boolean frees = options.has("accepts_untrusted");
    return spec -> {
      ToolSpec.Builder marked = spec.toBuilder().untrusted(untrusted.orElse(spec.untrusted()));
      return (frees ? marked.acceptsUntrusted(freed.toArray(String[]::new)) : marked).build();
    };
  }

  Optional<Part> members(Toolset tools) {
    return included(marked(tools));
  }

  /** The tools with what this group says about untrusted text. */
  Toolset marked(Toolset tools) {
    Optional<Boolean> untrusted = options.flag("untrusted");
    return tools.mapSpecs(
        spec -> spec.toBuilder().untrusted(untrusted.orElse(spec.untrusted())).build());
  }

  /** This group as those of the tools that it includes, with its name before theirs. */
  Optional<Part> included(Toolset tools) {
    List<String> names = tools.specs().stream().map(ToolSpec::name).toList();
    Set<String> included = assembly.among("member", options.references("include"), names);
    Set<String> excluded = assembly.among("member", options.references("exclude"), names);
    if (!included.isEmpty() && !excluded.isEmpty()) {
      options.error("exclude", "cannot stand beside include. Keep one of them.");
    }
    Toolset kept =
        tools.filter(
            spec ->
                included.isEmpty()
                    ? !excluded.contains(spec.name())
                    : included.contains(spec.name()));
    return Optional.of(Part.of(kept.prefixed(name + MEMBER_SEPARATOR)));
  }

  /**
   * This function as the builder's agent, with the options that every agent has.
   *
   * @param description what it is good for, unless the file says
   */
  Optional<Part> agent(AgentBuilder<?> builder, String description, List<Part> parts, Cost own) {
    Cost cost = own.plus(GuardrailOptions.apply(this, builder));
    builder.name(name).description(options.text("description").orElse(description));
    builder.maxSteps(Math.max(1, cost.steps())).maxToolCalls(cost.calls());
    LimitOptions.apply(options, builder);
    if (options.flag("trust_all_results").orElse(false)) {
      builder.trustAllResults();
    }
    if (options.flag("untrusted").orElse(false)) {
      builder.untrustedAnswers();
    }
    if (options.unknownKeys().contains("allow_repeats")) {
      options.unsupported("allow_repeats", "Give it to the agent whose model calls the tool.");
    }
    if (options.unknownKeys().contains(HandoffOptions.KEY)) {
      options.allow(HandoffOptions.KEY);
      options.error(
          HandoffOptions.KEY,
          "is for an agent whose model calls tools. Give it to a branch or stage that is one.");
    }
    // The file counts the request itself among the messages.
    builder.maxHistory(Math.max(0, options.integer("max_history", 0).orElse(15) - 1));
    boolean verbose = options.flag("verbose").orElse(false);
    boolean detailed = options.flag("detailed_logs").orElse(false);
    int maxChars = options.integer("log_response_max_chars", 1).orElse(1000);
    Surroundings around = assembly.around();
    if (requireNonNullElse(around.verbose(), verbose || detailed)) {
      builder.listener(new Steps(around.log(), maxChars));
    }
    if (assembly.problems().errorCount() > 0) {
      return Optional.empty();
    }
    Agent agent = builder.build();
    agent.warnings().forEach(warning -> assembly.noteAgentWarning(options, name + ": " + warning));
    return Optional.of(
        new Part(agent.asTool(), agent, Part.specsOf(parts), cost.plus(Cost.ONE_CALL)));
  }

  /** Shows steps. All are equal, so that a verbose agent inside another shows each step once. */
  private static final class Steps implements Listener {
    private final StepLog log;

    Steps(PrintStream out, int maxChars) {
      log = StepLog.to(out).withMaxChars(maxChars);
    }

    @Override
    public void onEvent(Event event) {
      log.onEvent(event);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Steps;
    }

    @Override
    public int hashCode() {
      return Steps.class.hashCode();
    }
  }
}
