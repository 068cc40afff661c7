package dev.tenon.agent;

import dev.tenon.model.Message;
import dev.tenon.tool.Influence;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * For a loop that knows where each of its values came from, as a plan does, and so can say more
 * exactly than {@link Run} what untrusted text has reached. It learns of such text from {@link
 * ToolResult#untrustedSources} and {@link Message#untrustedSources}. Only Tenon implements this.
 */
public interface Tracking {
  /**
   * Where untrusted text in the input came from. All that a loop does follows from its input, so
   * these count for every call and for the answer, whatever the loop says.
   */
  List<String> sourcesOfInput();

  /**
   * As {@link Run#startCall(Step, String, ToolCall)}, but what the loop has read does not count.
   *
   * @param influences all the untrusted text that reached the call, in freed parameters too
   * @param needsApproval whether a person must approve the call because of them
   */
  Step<Observation> startCall(
      Step<?> under, String name, ToolCall call, List<Influence> influences, boolean needsApproval);

  /**
   * Why such a call could only be refused: untrusted text makes it need approval, and the run has
   * no journal, no approval of the tool in its context, and no interceptor that might give one.
   * Nothing runs, so the arguments need not be complete.
   */
  Optional<String> refusal(ToolCall call, List<Influence> influences, boolean needsApproval);

  /** Says that the answer holds text from these sources only, and not from all that was read. */
  void markAnswer(Collection<String> sources);
}
