package dev.tenon.agent.react;

import dev.tenon.agent.Run;
import dev.tenon.agent.internal.text.Fences;
import dev.tenon.agent.internal.text.Marker;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.LooseJson.Member;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Reads native tool calls, and takes any other text as the answer, without a label before it.
 *
 * @param asksForLabel whether a correction tells the model to write {@code Final Answer:}
 */
record NativeParser(boolean asksForLabel) implements OutputParser {
  @Override
  public Decision parse(Message reply, List<ToolSpec> tools) {
    String text = ThinkBlocks.strip(reply.text());
    if (!reply.toolCalls().isEmpty()) {
      return Decision.action(thought(text), reply.toolCalls(), reply);
    }
    CallsInText written = CallsInText.read(text, tools);
    if (!written.calls().isEmpty()) {
      return act(written.areCertain() ? written.calls() : List.of());
    }
    Optional<Marker> label = answerLabel(text);
    if (label.isEmpty() && (isWorkInProgress(text) || CallsInText.seemsToCall(text, tools))) {
      return neither();
    }
    String answer = label.map(Marker::value).orElse(text);
    return answer.isBlank()
        ? Decision.fault("Your reply was empty. Call a tool, or give your answer.")
        : Decision.finish(thought(text.substring(0, label.map(Marker::start).orElse(0))), answer);
  }

  @Override
  public String answerSoFar(String replySoFar) {
    return answerSoFar(replySoFar, text -> true);
  }

  /** Knowing the tools, it need not hold back JSON or code that names none of them. */
  static String answerSoFar(String replySoFar, Predicate<String> namesTool) {
    String text = ThinkBlocks.stripSoFar(replySoFar);
    String space = replySoFar.substring(replySoFar.stripTrailing().length());
    return answerLabel(text)
        .map(Marker::valueSoFar)
        .orElseGet(() -> Prose.soFar(text + space, namesTool));
  }

  /** Judges calls that stood in the text once more, by what only the run knows. */
  Decision inContext(Decision decision, Message reply, ChatRequest request, Run run, int turn) {
    String text = ThinkBlocks.strip(reply.text());
    boolean acts = decision instanceof Decision.Action;
    List<ToolCall> first = CallsInText.asFirstJournaled(text, run.tools());
    if ((acts || !first.isEmpty()) && !run.adopts("calls-in-text-" + turn)) {
      return act(first);
    }
    return acts && (isQuotation(text, request) || hasFormOfAnswer(text, run))
        ? neither()
        : decision;
  }

  private Decision neither() {
    return Decision.fault(
        "Your reply neither made a call nor gave an answer. Call a tool through the tool"
            + " interface, with no other text, or "
            + (asksForLabel ? "write \"Final Answer:\" and the answer." : "give the answer."));
  }

  private Decision act(List<ToolCall> written) {
    return written.isEmpty()
        ? neither()
        : Decision.action("", written, Message.assistant("", written));
  }

  /** A model that is asked to show or tidy a text repeats it, with any call that it holds. */
  private static boolean isQuotation(String text, ChatRequest request) {
    String words = wordsOf(Fences.unwrap(text));
    return request.messages().stream()
        .filter(given -> given.role() == Message.Role.USER || given.role() == Message.Role.TOOL)
        .anyMatch(given -> wordsOf(given.text()).contains(words));
  }

  private static String wordsOf(String text) {
    return text.replaceAll("\\\\[nrt]|[^\\p{L}\\p{N}]", "");
  }

  /**
   * Whether it is JSON whose keys the task's type of answer has too, as one that suggests a call.
   */
  private static boolean hasFormOfAnswer(String text, Run run) {
    String json = LooseJson.whole(Fences.unwrap(text)).orElse("");
    List<Member> members = LooseJson.membersOf(json);
    List<Member> fields =
        json.startsWith("[") ? LooseJson.membersOf(members.get(0).json()) : members;
    return !fields.isEmpty()
        && fields.stream()
            .allMatch(field -> run.answerForm().contains(Json.quote(field.key()) + ":"));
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
