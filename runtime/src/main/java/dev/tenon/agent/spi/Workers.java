package dev.tenon.agent.spi;

import dev.tenon.agent.ConversationStore;
import dev.tenon.model.ChatModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import org.jspecify.annotations.Nullable;

/**
 * Sends the calls of one run to other processes, each of which gives them to a {@link StepWorker}.
 */
public interface Workers {
  /** The agent's model, for the step with this path. */
  ChatModel model(String path);

  /** The agent's conversations. */
  ConversationStore conversations();

  /**
   * Has a worker call a tool, with its retries.
   *
   * @param repeatable whether another worker may make the call again if this one is lost
   * @param approved what a person approved for this step
   */
  Attempts call(
      String path, ToolCall call, ToolSpec spec, boolean repeatable, @Nullable ToolCall approved);
}
