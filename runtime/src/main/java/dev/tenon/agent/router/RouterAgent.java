package dev.tenon.agent.router;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AgentBuilder;
import dev.tenon.agent.PromptTemplate;
import dev.tenon.agent.internal.prompt.RequestEditor;
import dev.tenon.internal.Names;
import dev.tenon.model.ChatModel;
import dev.tenon.tool.Toolset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds agents that hand each request to exactly one of their branches. */
public final class RouterAgent {
  private RouterAgent() {}

  /** Starts an agent on this model. */
  public static Builder builder(ChatModel model) {
    return new Builder(model);
  }

  /** The settings of a router. */
  public static final class Builder extends AgentBuilder<Builder> {
    private final Map<String, Agent> branches = new LinkedHashMap<>();
    private final RequestEditor editor;
    private @Nullable PromptTemplate systemPrompt;
    private @Nullable PromptTemplate userPrompt;
    private @Nullable Agent fallback;

    private Builder(ChatModel model) {
      super(requireNonNull(model, "model"), "router");
      editor = RequestEditor.forModel(model);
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
      if (branches.isEmpty()) {
        throw new IllegalArgumentException("A router needs at least one branch");
      }
      List<Agent> all = List.copyOf(branches.values());
      List<String> warnings =
          all.stream()
              .filter(branch -> branch.description().isBlank() && !branch.equals(fallback))
              .map(
                  branch ->
                      "the branch "
                          + branch.name()
                          + " has no description, so the model has only its name")
              .toList();
      return assemble(
          new RouterLoop(all, fallback, RouterPrompts.of(systemPrompt, userPrompt, editor)),
          all,
          warnings);
    }
  }
}
