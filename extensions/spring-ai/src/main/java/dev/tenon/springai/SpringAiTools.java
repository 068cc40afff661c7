package dev.tenon.springai;

import static java.util.Objects.requireNonNull;

import dev.tenon.peers.PeerCalls;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;

/**
 * A toolset as Spring AI's tools: {@code chatClient.prompt(text).tools(SpringAiTools.of(toolset))}.
 * Tenon reads and checks the arguments, and an error goes back to the model. It is immutable.
 *
 * <p>A tool's {@link ToolContext} holds Spring AI's own {@code ToolContext}, and each value of that
 * under its own types, unless it is of a class of the JDK. A value that is itself Tenon's {@code
 * ToolContext} is passed on whole.
 */
public final class SpringAiTools implements ToolCallbackProvider {
  private final PeerCalls calls;
  private final Function<ToolResult, String> wording;
  private final List<Callback> callbacks;

  private SpringAiTools(PeerCalls calls, Function<ToolResult, String> wording) {
    this.calls = calls;
    this.wording = wording;
    this.callbacks =
        calls.tools().specs().stream().map(spec -> Callback.of(spec, calls, wording)).toList();
  }

  /** The tools of a toolset. One that requires approval is refused. */
  public static SpringAiTools of(Toolset tools) {
    return new SpringAiTools(new PeerCalls(requireNonNull(tools), null), ToolResult::text);
  }

  /**
   * A manager that lets the model mend two more mistakes: a tool's name that does not exist, and a
   * failed call of a toolset's {@code returnDirect} tool. Without it, both end the request with an
   * exception. Give it to a {@code ToolCallingAdvisor}, or declare it as a bean.
   */
  public static ToolCallingManager forgiving(ToolCallingManager manager) {
    return new ForgivingManager(requireNonNull(manager));
  }

  /**
   * These tools with someone to ask about a call that requires approval. The approver sees only
   * calls whose arguments are sound, and may block.
   */
  public SpringAiTools withApprover(BiPredicate<ToolCall, ToolContext> approver) {
    return new SpringAiTools(new PeerCalls(calls.tools(), requireNonNull(approver)), wording);
  }

  /**
   * These tools with text and errors written as JSON strings, as Spring AI's Gemini client needs.
   */
  public SpringAiTools withJsonResults() {
    return new SpringAiTools(calls, ToolResult::json);
  }

  @Override
  public ToolCallback[] getToolCallbacks() {
    return callbacks.toArray(ToolCallback[]::new);
  }
}
