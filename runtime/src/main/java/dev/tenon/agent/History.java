package dev.tenon.agent;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.model.Message;
import dev.tenon.model.Message.Role;
import dev.tenon.tool.ToolCall;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Makes earlier messages fit to send: whole turns, whole pairs of calls and results, no reasoning.
 */
final class History {
  private History() {}

  /** The system messages, then the newest whole turns that fit in this many messages. */
  static List<Message> trim(List<Message> messages, int limit) {
    Deque<Message> kept = new ArrayDeque<>();
    List<Message> rest = mend(messages);
    int end = rest.size();
    for (int start = end - 1; start >= 0; start--) {
      if (start == 0 || rest.get(start).role() == Role.USER) {
        List<Message> turn = rest.subList(start, end);
        if (kept.size() + turn.size() > limit) {
          // A turn with many calls should not cost the conversation its question and answer.
          turn = wordsOf(turn);
        }
        if (kept.size() + turn.size() > limit) {
          break;
        }
        for (int i = turn.size() - 1; i >= 0; i--) {
          kept.addFirst(turn.get(i));
        }
        end = start;
      }
    }
    Stream<Message> system = messages.stream().filter(message -> message.role() == Role.SYSTEM);
    return Stream.concat(system, kept.stream()).toList();
  }

  /** What was said, without calls and results. */
  static List<Message> wordsOf(List<Message> messages) {
    return messages.stream()
        .filter(message -> message.role() != Role.TOOL && message.toolCalls().isEmpty())
        .toList();
  }

  private static List<Message> mend(List<Message> messages) {
    List<Message> mended = new ArrayList<>();
    for (int i = 0; i < messages.size(); i++) {
      Message message = messages.get(i).withProviderData(null);
      boolean empty = message.text().isBlank() && message.toolCalls().isEmpty();
      if (message.role() != Role.SYSTEM && message.role() != Role.TOOL && !empty) {
        mended.add(message);
        mended.addAll(resultsOf(message.toolCalls(), messages.subList(i + 1, messages.size())));
      }
    }
    return mended;
  }

  private static List<Message> resultsOf(List<ToolCall> calls, List<Message> following) {
    Map<String, Deque<Message>> given = new HashMap<>();
    for (int i = 0; i < following.size() && following.get(i).role() == Role.TOOL; i++) {
      Message result = following.get(i);
      String id = result.answeredCall().orElseThrow().id();
      given.computeIfAbsent(id, unused -> new ArrayDeque<>()).add(result);
    }
    return calls.stream()
        .map(
            call ->
                requireNonNullElse(
                    given.getOrDefault(call.id(), new ArrayDeque<>()).poll(),
                    Message.toolResult(call, "No result was recorded for this call.", true)))
        .toList();
  }
}
