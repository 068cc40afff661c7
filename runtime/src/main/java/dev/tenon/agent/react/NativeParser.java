package dev.tenon.agent.react;

import dev.tenon.internal.Fences;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.Reasoning;
import dev.tenon.internal.WrittenArguments;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads native tool calls. Text is the answer only once it is known that no call follows, so it
 * streams only from a {@code Final Answer:} label on, which the prompt asks for.
 */
final class NativeParser implements OutputParser {
  private static final String CALL_START = "<tool_call>";
  private static final String CALL_END = "</tool_call>";

  @Override
  public Decision parse(Message reply, List<ToolSpec> tools) {
    String text = Reasoning.split(reply.text()).visible();
    if (!reply.toolCalls().isEmpty()) {
      return Decision.action(text, reply.toolCalls(), reply);
    }
    if (writtenCall(text, tools) instanceof Decision.Action action) {
      return Decision.action("", action.calls(), Message.assistant("", action.calls()));
    }
    Optional<Marker> label = answerLabel(text);
    if (label.isEmpty() && isWorkInProgress(text)) {
      return Decision.fault(
          "Your reply neither made a call nor gave an answer. Call a tool through the tool"
              + " interface, or write \"Final Answer:\" and the answer.");
    }
    String answer = label.map(marker -> marker.value(text, text.length())).orElse(text);
    return answer.isBlank()
        ? Decision.fault("Your reply was empty. Call a tool, or give your answer.")
        : Decision.finish(text.substring(0, label.map(Marker::start).orElse(0)).strip(), answer);
  }

  @Override
  public String answerSoFar(String replySoFar) {
    String text = Reasoning.splitSoFar(replySoFar).visible();
    return answerLabel(text).map(marker -> marker.valueSoFar(text)).orElse("");
  }

  /** Reasoning, or a call that is written out and cannot be run. */
  private static boolean isWorkInProgress(String text) {
    List<Marker> markers = Marker.allIn(text);
    List<Marker.Kind> kinds = markers.stream().limit(2).map(Marker::kind).toList();
    boolean opensWithLabel = !markers.isEmpty() && markers.get(0).start() == 0;
    return text.lines().anyMatch(line -> line.startsWith(CALL_START))
        || (opensWithLabel
            && (kinds.get(0) == Marker.Kind.THOUGHT
                || kinds.equals(List.of(Marker.Kind.ACTION, Marker.Kind.INPUT))));
  }

  private static Optional<Marker> answerLabel(String text) {
    return Marker.allIn(text).stream()
        .filter(marker -> marker.kind() == Marker.Kind.FINAL_ANSWER && !marker.fenced())
        .findFirst();
  }

  /**
   * A server that misses a call passes it on as text. It counts if it is all that the reply holds.
   */
  private static @Nullable Decision writtenCall(String text, List<ToolSpec> tools) {
    boolean isTagged = text.startsWith(CALL_START);
    Optional<String> json = isTagged ? taggedJson(text) : LooseJson.whole(Fences.unwrap(text));
    boolean hasInput =
        json.filter(found -> found.contains("\"arguments\":") || found.contains("\"parameters\":"))
            .isPresent();
    return json.filter(found -> isTagged || hasInput)
        .flatMap(found -> new JsonStepParser().read(found, tools))
        .filter(
            decision ->
                decision instanceof Decision.Action action
                    && (isTagged
                        || WrittenArguments.find(action.calls().get(0).name(), tools) != null))
        .orElse(null);
  }

  /** The value is read first, since a string in it may hold the closing tag. */
  private static Optional<String> taggedJson(String text) {
    return LooseJson.at(text, CALL_START.length())
        .filter(
            value -> {
              String rest = text.substring(value.end()).strip();
              return rest.isEmpty() || rest.startsWith(CALL_END);
            })
        .map(LooseJson.Value::json);
  }
}
