package dev.tenon.agent.react;

import static java.util.stream.Collectors.joining;

import dev.tenon.agent.Observation;
import dev.tenon.model.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Turns an action and its results into the messages that the model sees next. */
@FunctionalInterface
public interface StepFormatter {
  /** The messages to add to the conversation. */
  List<Message> format(Decision.Action action, List<Observation> observations);

  /** The model's message, and a tool message for each call. */
  static StepFormatter nativeCalls() {
    return (action, observations) -> {
      List<Message> messages = new ArrayList<>();
      messages.add(
          action.said().withToolCalls(observations.stream().map(Observation::call).toList()));
      for (Observation seen : observations) {
        messages.add(Message.toolResult(seen.call(), seen.text(), seen.result().isError()));
      }
      return messages;
    };
  }

  /** The model's text, and a user message with {@code Observation:} before each result. */
  static StepFormatter text() {
    return inUserMessage(result -> "Observation: " + result);
  }

  /** The model's text, and a user message with each result in an {@code <observation>}. */
  static StepFormatter xml() {
    return inUserMessage(result -> "<observation>" + XmlParser.defuse(result) + "</observation>");
  }

  private static StepFormatter inUserMessage(UnaryOperator<String> label) {
    return (action, observations) ->
        List.of(
            action.said(),
            Message.user(
                observations.stream().map(Observation::text).map(label).collect(joining("\n"))));
  }
}
