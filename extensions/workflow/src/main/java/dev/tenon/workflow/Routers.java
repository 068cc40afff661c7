package dev.tenon.workflow;

import dev.tenon.agent.Agent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.internal.Names;
import dev.tenon.tool.Toolset;
import dev.tenon.workflow.internal.config.Place;
import dev.tenon.workflow.internal.config.Reference;
import dev.tenon.workflow.internal.config.Section;
import dev.tenon.workflow.internal.dataset.BranchLabels;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a {@code router_agent}. */
final class Routers {
  private final Declaration function;
  private final Section options;
  private final Assembly assembly;
  private final Map<String, Part> branches = new LinkedHashMap<>();
  private @Nullable String fallback;

  private Routers(Declaration function) {
    this.function = function;
    this.options = function.options();
    this.assembly = function.assembly();
  }

  static Optional<Part> router(Declaration function) {
    return new Routers(function).make();
  }

  private Optional<Part> make() {
    function.parts("branches").forEach(this::add);
    fallback = fallback().map(this::add).orElse(null);
    RouterAgent.Builder router = builder();
    branches.forEach(
        (name, branch) -> {
          if (name.equals(fallback)) {
            options.attempt("fallback", () -> router.fallback(agentOf(branch)));
          } else {
            options.attempt("branches", () -> router.branch(agentOf(branch)));
          }
        });
    addExamples(router);
    addExamplesFile(router);
    function.prompt(
        "system_prompt", List.of("branches", "branch_names"), List.of(), router::systemPrompt);
    function.prompt(
        "user_prompt", List.of("chat_history", "request"), List.of(), router::userPrompt);
    int attempts = Math.max(1, options.integer("max_router_retries", 0).orElse(3));
    List<Part> parts = List.copyOf(branches.values());
    return function.agent(
        router.replyAttempts(attempts),
        ControlFlow.described(parts, "Passes the request to one of "),
        parts,
        Cost.ofReplies(attempts).plus(Cost.dearestOf(parts)));
  }

  private String add(Part branch) {
    branches.putIfAbsent(branch.spec().name(), branch);
    return branch.spec().name();
  }

  private Optional<Part> fallback() {
    List<Part> named = assembly.resolve(options.reference("fallback").stream().toList());
    if (named.size() > 1) {
      options.error(
          "fallback",
          "must be one function, such as " + named.get(0).spec().name() + ", and not a group.");
    }
    return named.stream().findFirst();
  }

  private RouterAgent.Builder builder() {
    RouterAgent.Builder router;
    if (options.flag("use_model").orElse(true)) {
      router = RouterAgent.builder(function.model());
      if (needsEmbedder()) {
        router.embedder(assembly.embedders().of(options));
      }
    } else {
      assembly.llms().keyIn(options);
      router = RouterAgent.builder(assembly.embedders().of(options));
    }
    return router.cacheFolder(assembly.around().cacheFolder().resolve("embeddings"));
  }

  private boolean needsEmbedder() {
    return options.has("embedder_name")
        || options.has("examples_file")
        || !options.section("examples").keys().isEmpty()
        || branches.values().stream().anyMatch(Routers::bringsExamples);
  }

  /** An agent brings those of its own tools. */
  private static boolean bringsExamples(Part branch) {
    Agent agent = branch.agent();
    Toolset tools = agent == null ? branch.tools() : agent.spec().tools().all();
    return tools.specs().stream().anyMatch(tool -> !tool.examples().isEmpty());
  }

  /** {@code Agent.ofTool} refuses, and explains, a tool that cannot be given the request. */
  private static Agent agentOf(Part branch) {
    return Stages.takesText(branch.spec())
        ? Stages.asAgent(branch)
        : Agent.ofTool(branch.tools(), branch.spec().name());
  }

  private void addExamples(RouterAgent.Builder router) {
    Section examples = options.section("examples");
    for (String branch : examples.keys()) {
      List<String> requests = examples.texts(branch);
      faultIn(branch).ifPresent(fault -> examples.error(branch, fault));
      if (requests.stream().anyMatch(String::isBlank)) {
        examples.error(branch, "has an empty example.");
      } else {
        teach(router, branch, requests);
      }
    }
  }

  private void addExamplesFile(RouterAgent.Builder router) {
    Optional<String> name = options.text("examples_file");
    if (name.isPresent()) {
      options.attempt(
          "examples_file",
          () ->
              ExampleFile.read(pathOf(name.get()), this::faultIn)
                  .forEach((branch, requests) -> teach(router, branch, requests)));
    }
  }

  /** Relative to the file that names it, which may be a base. An override has the workflow's. */
  private Path pathOf(String name) {
    Place place = options.placeOf("examples_file");
    Path file = place.line() > 0 ? Path.of(place.source()) : assembly.around().file();
    String portable = name.strip().replace('\\', '/');
    return file == null ? Path.of(portable) : file.resolveSibling(portable);
  }

  private void teach(RouterAgent.Builder router, String branch, List<String> requests) {
    BranchLabels.match(branch, branches.keySet())
        .or(() -> Optional.ofNullable(fallback).filter(name -> BranchLabels.meansNone(branch)))
        .ifPresent(name -> router.examples(Map.of(name, requests)));
  }

  private Optional<String> faultIn(String branch) {
    Set<String> names = new LinkedHashSet<>(branches.keySet());
    if (assembly.problems().errorCount() > 0) {
      // A branch that could not be made has been reported already.
      options.references("branches").forEach(written -> names.add(written.name()));
      options.reference("fallback").map(Reference::name).ifPresent(names::add);
    }
    if (BranchLabels.match(branch, names).isPresent()
        || assembly.around().connections().mayBeUnlisted(branch)) {
      return Optional.empty();
    } else if (!BranchLabels.meansNone(branch)) {
      return Optional.of(Names.unknown("branch", branch, branches.keySet()));
    }
    return options.has("fallback")
        ? Optional.empty()
        : Optional.of("Examples for no branch go to the fallback. Name one, or take them out.");
  }
}
