package dev.tenon.agent.spi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Takes one step for a run that is hosted elsewhere, inside the hooks that the run has. */
public interface StepWorker {
  /** The tools that the run may call. */
  Toolset tools();

  /** Asks the agent's model. Any failure is a {@link ModelException}. */
  ChatReply ask(ChatRequest request);

  /** Asks the loop's lookup, if it has one here. */
  Optional<String> lookUp(String question);

  /** Asks the agent's guardrails, and gives their verdicts. */
  JsonNode check(JsonNode question);

  /**
   * Calls one of the {@link #tools}, with its retries.
   *
   * @param spec the tool as this call sees it, with any influence of untrusted text
   * @param approved what a person approved for this step
   * @param answers what the user has told earlier attempts at this step
   * @throws CancellationException if the call was interrupted, so that nothing is known of it
   * @throws Stop if a guardrail blocked a run that the tool started
   */
  Attempts call(
      String runId,
      String path,
      ToolCall call,
      ToolSpec spec,
      @Nullable ToolCall approved,
      List<Question.Answered> answers);

  /** Words for what the agent's own code threw, without a library's message. */
  String describe(Throwable thrown);
}
