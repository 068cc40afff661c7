package dev.tenon.agent.react;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.ToolAgentBuilder;
import dev.tenon.agent.ToolFormatter;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import java.util.List;
import java.util.function.Supplier;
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
    private final ChatModel model;
    private @Nullable Dialect dialect;
    private @Nullable String prompt;
    private @Nullable ToolFormatter toolFormatter;
    private OnToolError onToolError = OnToolError.PASS_ON;

    private Builder(ChatModel model) {
      super(model, "react");
      this.model = model;
    }

    /**
     * Sets the dialect. The default is native calls, else constrained JSON, else text, as the model
     * allows.
     */
    public Builder dialect(Dialect dialect) {
      this.dialect = requireNonNull(dialect);
      return this;
    }

    /** Replaces the dialect's system prompt: see {@link Dialect#withSystemPrompt}. */
    public Builder systemPrompt(String template) {
      this.prompt = requireNonNull(template);
      return this;
    }

    /** Replaces the dialect's way of describing tools in its prompt. */
    public Builder toolFormatter(ToolFormatter formatter) {
      this.toolFormatter = requireNonNull(formatter);
      return this;
    }

    /** Sets what happens when a tool fails. The default is {@link OnToolError#PASS_ON}. */
    public Builder onToolError(OnToolError policy) {
      this.onToolError = requireNonNull(policy);
      return this;
    }

    @Override
    public Agent build() {
      return assemble(
          new ReActLoop(dialects(), onToolError == OnToolError.FAIL), List.of(), List.of());
    }

    private Supplier<Dialect> dialects() {
      // A server may be up, and able to say what its model can do, only when a run starts.
      ChatModel asked = model;
      if (dialect == null && prompt == null && toolFormatter == null) {
        return () -> Dialect.bestFor(asked);
      }
      Dialect given = dialect != null ? dialect : Dialect.bestFor(model);
      Dialect prompted = prompt == null ? given : given.withSystemPrompt(prompt);
      Dialect chosen = toolFormatter == null ? prompted : prompted.withToolFormatter(toolFormatter);
      if (chosen.callsNatively() && !model.supports(Feature.TOOL_CALLS)) {
        throw new IllegalArgumentException(
            "This model makes no native tool calls. Use the text, JSON or XML dialect, or set none.");
      }
      return () -> chosen.fittedTo(asked);
    }
  }
}
