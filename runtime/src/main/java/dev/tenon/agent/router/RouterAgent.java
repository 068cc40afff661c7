package dev.tenon.agent.router;

import static dev.tenon.internal.Checks.require;
import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AgentBuilder;
import dev.tenon.agent.PromptTemplate;
import dev.tenon.agent.internal.prompt.RequestEditor;
import dev.tenon.internal.CacheFolder;
import dev.tenon.internal.Checks;
import dev.tenon.internal.Names;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException;
import dev.tenon.tool.Toolset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds agents that hand each request to exactly one of their branches. */
public final class RouterAgent {
  private RouterAgent() {}

  /** Starts an agent on this model. */
  public static Builder builder(ChatModel model) {
    return new Builder(requireNonNull(model, "model"));
  }

  /** Starts a router that has no model, and so goes by its branches' examples alone. */
  public static Builder builder(Embedder embedder) {
    return new Builder(null).embedder(embedder).useModel(false);
  }

  /**
   * Embeds and learns the examples of every router in this agent now, so that the first request
   * need not wait for that.
   *
   * @throws ModelException if an embedder fails. The routers then try again at their next request.
   */
  public static void prepare(Agent agent) {
    prepare(agent, new HashSet<>());
  }

  private static void prepare(Agent agent, Set<Agent> visited) {
    if (visited.add(agent)) {
      if (agent.spec().loop().lookup().orElse(null) instanceof Triage triage) {
        triage.prepare();
      }
      agent.spec().nestedAgents().forEach(nested -> prepare(nested, visited));
    }
  }

  /** The agent's branches, if it is a router. */
  public static Optional<Branches> branchesOf(Agent agent) {
    return agent.spec().loop() instanceof RouterLoop loop
        ? Optional.of(
            new Branches(
                loop.examples().all(), Optional.ofNullable(loop.fallback()).map(Agent::name)))
        : Optional.empty();
  }

  /**
   * The branches of a router.
   *
   * @param examples those of every branch, by its name, in the order of the branches
   * @param fallback the name of the branch for what fits no other
   */
  public record Branches(Map<String, List<String>> examples, Optional<String> fallback) {}

  /** The settings of a router. */
  public static final class Builder extends AgentBuilder<Builder> {
    private final Map<String, Agent> branches = new LinkedHashMap<>();
    private final Map<String, List<String>> given = new LinkedHashMap<>();
    private final RequestEditor editor;
    private final boolean hasModel;
    private @Nullable PromptTemplate systemPrompt;
    private @Nullable PromptTemplate userPrompt;
    private @Nullable Agent fallback;
    private @Nullable Embedder embedder;
    private @Nullable Path cacheFolder;
    private boolean usesModel = true;

    private Builder(@Nullable ChatModel model) {
      super(model, "router");
      hasModel = model != null;
      editor = model == null ? RequestEditor.NONE : RequestEditor.forModel(model);
    }

    /** Adds a branch. The model knows it by its name and description. */
    public Builder branch(Agent agent) {
      Agent other = branches.putIfAbsent(Names.fold(agent.name()), agent);
      if (other != null && !other.equals(agent)) {
        throw new IllegalArgumentException(
            "The branches "
                + other.name()
                + " and "
                + agent.name()
                + " need names that a model can tell apart");
      }
      return this;
    }

    /**
     * Adds each of these tools as a branch.
     *
     * @throws IllegalArgumentException unless each has exactly one required parameter, a string
     */
    public Builder branch(Toolset tools) {
      tools.specs().forEach(tool -> branch(Agent.ofTool(tools, tool.name())));
      return this;
    }

    /** Adds a branch for what fits no other. It also answers when the model cannot choose. */
    public Builder fallback(Agent agent) {
      fallback = agent;
      return branch(agent);
    }

    /** Compares each request with the branches' examples, and asks no model if that is clear. */
    public Builder embedder(Embedder embedder) {
      this.embedder = requireNonNull(embedder, "embedder");
      return this;
    }

    /**
     * Adds requests that belong to the branch of this name, which may be added later.
     *
     * @throws IllegalArgumentException if one is blank
     */
    public Builder examples(String branch, String... requests) {
      return examples(Map.of(branch, Arrays.asList(requests)));
    }

    /** As {@link #examples(String, String...)}, for each branch of the map. */
    public Builder examples(Map<String, ? extends Collection<String>> byBranch) {
      byBranch.forEach(
          (branch, requests) ->
              given
                  .computeIfAbsent(branch, unused -> new ArrayList<>())
                  .addAll(Checks.examples(requests, branch)));
      return this;
    }

    /**
     * Says whether the model decides what the examples leave unclear, as it does by default. If
     * not, the best branch wins.
     */
    public Builder useModel(boolean use) {
      usesModel = use;
      return this;
    }

    /**
     * Sets where the examples' vectors are kept. The default is {@code embeddings} under {@code
     * $TENON_CACHE}, {@code $XDG_CACHE_HOME/tenon} or {@code ~/.cache/tenon}.
     */
    public Builder cacheFolder(Path folder) {
      cacheFolder = requireNonNull(folder, "folder");
      return this;
    }

    /** Replaces the system prompt. It needs {@code {branches}} and {@code {branch_names}}. */
    public Builder systemPrompt(String template) {
      systemPrompt = PromptTemplate.of(template);
      return this;
    }

    /**
     * Puts the history and the request in one message, in place of a message for each turn. It
     * needs {@code {chat_history}} and {@code {request}}.
     */
    public Builder userPrompt(String template) {
      userPrompt = PromptTemplate.of(template);
      return this;
    }

    @Override
    public Agent build() {
      require(!branches.isEmpty(), "A router needs at least one branch");
      require(hasModel || !usesModel, "useModel(true) needs a router that has a model");
      require(embedder != null || usesModel, "A router that uses no model needs an embedder");
      require(embedder != null || given.isEmpty(), "A router with examples needs an embedder");
      List<Agent> all = List.copyOf(branches.values());
      Examples examples = Examples.of(all, fallback, given);
      Triage triage =
          embedder == null || (usesModel && examples.isEmpty())
              ? null
              : examples.triage(all, fallback, embedder, cacheFolder(), usesModel);
      RouterPrompts prompts = RouterPrompts.of(systemPrompt, userPrompt, editor);
      return assemble(
          new RouterLoop(all, fallback, prompts, examples, triage), all, warnings(examples));
    }

    private Path cacheFolder() {
      return cacheFolder != null ? cacheFolder : CacheFolder.ofThisProcess().resolve("embeddings");
    }

    private List<String> warnings(Examples examples) {
      List<String> warnings = new ArrayList<>();
      if (embedder == null && !examples.isEmpty()) {
        warnings.add("the branches' examples are not used, since there is no embedder");
      } else if (embedder != null && examples.isEmpty()) {
        warnings.add(
            "no branch has examples, so "
                + (usesModel ? "the embedder is not used" : "only their descriptions count"));
      } else if (embedder != null) {
        warnings.addAll(examples.warnings(fallback));
      }
      for (Agent branch : branches.values()) {
        boolean hasExamples = embedder != null && !examples.ownOf(branch).isEmpty();
        if (branch.description().isBlank() && !branch.equals(fallback) && !hasExamples) {
          warnings.add(
              "the branch "
                  + branch.name()
                  + " has no description, so the "
                  + (usesModel ? "model" : "router")
                  + " has only its name");
        }
      }
      return warnings;
    }
  }
}
