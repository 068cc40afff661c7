package dev.tenon.agent.internal.window;

import dev.tenon.agent.Observation;
import dev.tenon.internal.Sources;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A request as its loop wrote it, with what the run knew of its parts by then.
 *
 * @param withHistory makes the request with only these of the history's messages
 * @param first the messages of the run's first request, unless that had results to show
 * @param results in the order in which the loop was given them
 * @param withholds whether the loop may be keeping untrusted results from the model
 */
public record Material(
    ChatRequest whole,
    Function<List<Message>, ChatRequest> withHistory,
    List<Message> history,
    String input,
    List<Message> first,
    List<Observation> results,
    boolean withholds) {

  /**
   * Where the task is, or else the end. An example, an earlier turn or a result may hold the same
   * words.
   */
  int taskIndex() {
    List<Message> messages = whole.messages();
    for (int i = Math.min(first.size(), messages.size()) - 1; i >= 0; i--) {
      if (isTask(messages.get(i)) && messages.get(i).equals(first.get(i))) {
        return i;
      }
    }
    int own = messages.size();
    for (int i = 0; i < messages.size(); i++) {
      if (isTask(messages.get(i)) && (i + 1 == messages.size() || !isTask(messages.get(i + 1)))) {
        return i;
      }
      own = isLoops(messages.get(i)) ? Math.min(own, i) : own;
    }
    return own;
  }

  /** The untrusted tools whose text a page or a summary may hold. */
  List<String> sources() {
    return Stream.concat(
            history.stream().map(Message::untrustedSources),
            results.stream().map(seen -> seen.result().untrustedSources()))
        .reduce(List.of(), Sources::union);
  }

  /** Whether this message is the task, or came with it in the run's first request. */
  boolean opens(int index) {
    return index < first.size() && first.get(index).equals(whole.messages().get(index));
  }

  private boolean isTask(Message message) {
    return isLoops(message) && message.text().contains(input);
  }

  @SuppressWarnings("ReferenceEquality") // The same words may be said again.
  private boolean isLoops(Message message) {
    return message.role() == Message.Role.USER && history.stream().noneMatch(old -> old == message);
  }
}
