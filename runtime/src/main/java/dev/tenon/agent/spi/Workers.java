package dev.tenon.agent.spi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.ConversationStore;
import dev.tenon.model.ChatModel;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sends the calls of one run to other processes, each of which gives them to a {@link StepWorker}.
 */
public interface Workers {
  /** The agent's model, for the step with this path. */
  ChatModel model(String path);

  /** Whether the run makes this lookup: as it wishes now, unless it is only being rebuilt. */
  boolean looksUp(String path, boolean wish);

  /** Has a worker ask the loop's lookup. Empty if the loop has none there. */
  Optional<String> lookUp(String path, String question);

  /** Has a worker ask the agent's guardrails. Empty if none could. */
  Optional<JsonNode> check(String path, JsonNode question);

  /** The agent's conversations. */
  ConversationStore conversations();

  /**
   * Has a worker call a tool, with its retries.
   *
   * @param repeatable whether another worker may make the call again if this one is lost
   * @param approved what a person approved for this step
   * @param answers what the user has told earlier attempts at this step
   */
  Attempts call(
      String path,
      ToolCall call,
      ToolSpec spec,
      boolean repeatable,
      @Nullable ToolCall approved,
      List<Question.Answered> answers);
}
