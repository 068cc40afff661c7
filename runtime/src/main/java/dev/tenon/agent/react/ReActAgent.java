package dev.tenon.agent.react;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.agent.ToolAgentBuilder;
import dev.tenon.agent.ToolFormatter;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds agents that choose each step after seeing the result of the last. */
public final class ReActAgent {
  private ReActAgent() {}

  /** Starts an agent on this model. */
  public static Builder builder(ChatModel model) {
    return new Builder(model);
  }

  /** The settings of a ReAct agent. */
  public static final class Builder extends ToolAgentBuilder<Builder> {
    private Dialect dialect;
    private @Nullable String prompt;
    private @Nullable ToolFormatter toolFormatter;
    private boolean failOnToolError;

    private Builder(ChatModel model) {
      super(model, "react");
      if (model.supports(Feature.TOOL_CALLS)) {
        dialect = Dialect.nativeCalls();
      } else if (model.supports(Feature.REPLY_SCHEMAS)) {
        dialect =
            model.supports(Feature.ZERO_SHOT) ? Dialect.constrainedJson() : Dialect.guidedJson();
      } else {
        dialect = Dialect.text();
      }
    }

    /**
     * Sets the dialect. The default is native calls, else constrained JSON, else text, as the model
     * allows.
     */
    public Builder dialect(Dialect dialect) {
      this.dialect = requireNonNull(dialect);
      return this;
    }

    /** Replaces the dialect's system prompt: see {@link Dialect#withPrompt}. */
    public Builder systemPrompt(String template) {
      this.prompt = requireNonNull(template);
      return this;
    }

    /** Replaces the dialect's way of describing tools in its prompt. */
    public Builder toolFormatter(ToolFormatter formatter) {
      this.toolFormatter = requireNonNull(formatter);
      return this;
    }

    /** Ends the run when a tool fails. By default the model is told, and may try something else. */
    public Builder failOnToolError() {
      this.failOnToolError = true;
      return this;
    }

    @Override
    public Agent build() {
      Dialect chosen = prompt == null ? dialect : dialect.withPrompt(prompt);
      chosen = toolFormatter == null ? chosen : chosen.withToolFormatter(toolFormatter);
      if (chosen.callsNatively() && !modelSupports(Feature.TOOL_CALLS)) {
        throw new IllegalArgumentException(
            "This model makes no native tool calls. Use the text, JSON or XML dialect, or set none.");
      }
      return assemble(new ReActLoop(chosen, failOnToolError), List.of(), List.of());
    }
  }
}
