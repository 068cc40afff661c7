package dev.tenon.agent.react;

import dev.tenon.agent.internal.text.Marker;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;

/**
 * Reads native tool calls. Text is the answer only once it is known that no call follows, so it
 * streams only from a {@code Final Answer:} label on, which the prompt asks for.
 */
final class NativeParser implements OutputParser {
  private static final String NEITHER =
      "Your reply neither made a call nor gave an answer. Call a tool through the tool"
          + " interface, with no other text, or write \"Final Answer:\" and the answer.";

  @Override
  public Decision parse(Message reply, List<ToolSpec> tools) {
    String text = ThinkBlocks.strip(reply.text());
    if (!reply.toolCalls().isEmpty()) {
      return Decision.action(thought(text), reply.toolCalls(), reply);
    }
    List<ToolCall> written = CallsInText.read(text, tools);
    if (!written.isEmpty()) {
      return Decision.action("", written, Message.assistant("", written));
    }
    Optional<Marker> label = answerLabel(text);
    if (label.isEmpty() && (isWorkInProgress(text) || CallsInText.seemsToCall(text, tools))) {
      return Decision.fault(NEITHER);
    }
    String answer = label.map(marker -> marker.value(text, text.length())).orElse(text);
    return answer.isBlank()
        ? Decision.fault("Your reply was empty. Call a tool, or give your answer.")
        : Decision.finish(thought(text.substring(0, label.map(Marker::start).orElse(0))), answer);
  }

  @Override
  public String answerSoFar(String replySoFar) {
    String text = ThinkBlocks.stripSoFar(replySoFar);
    return answerLabel(text).map(marker -> marker.valueSoFar(text)).orElse("");
  }

  /** A journal of release 0.1.0 has only the first call of a text, and only if that was JSON. */
  static Decision asFirstJournaled(ChatReply reply, Decision.Action written) {
    List<ToolCall> first = written.calls().subList(0, 1);
    String text = ThinkBlocks.strip(reply.text());
    return text.matches("(?s)(<tool_call>|```\\w*+)?\\s*+[{\\[].*")
        ? Decision.action("", first, Message.assistant("", first))
        : Decision.fault(NEITHER);
  }

  /** A thought, or a step of the text dialect. */
  private static boolean isWorkInProgress(String text) {
    List<Marker> markers = Marker.allIn(text);
    List<Marker.Kind> kinds = markers.stream().limit(2).map(Marker::kind).toList();
    boolean opensWithLabel = !markers.isEmpty() && markers.get(0).start() == 0;
    return opensWithLabel
        && (kinds.get(0) == Marker.Kind.THOUGHT
            || kinds.equals(List.of(Marker.Kind.ACTION, Marker.Kind.INPUT)));
  }

  /** An answer that follows a call which never ran is made up. */
  private static Optional<Marker> answerLabel(String text) {
    return Marker.finalAnswerIn(text)
        .filter(label -> !CallsInText.hasMarkup(text.substring(0, label.start())));
  }

  private static String thought(String text) {
    int start = text.startsWith("Thought:") ? "Thought:".length() : 0;
    int end = text.length() - (text.endsWith("\nAction:") ? "Action:".length() : 0);
    return text.substring(start, end).strip();
  }
}
