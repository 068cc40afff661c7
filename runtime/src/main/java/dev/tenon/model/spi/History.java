package dev.tenon.model.spi;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.Message.Role;
import dev.tenon.tool.ToolCall;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes earlier messages fit to send: whole turns, whole pairs of calls and results, no reasoning.
 */
public final class History {
  private History() {}

  /** The system messages, then the newest whole turns that fit in this many messages. */
  public static List<Message> trim(List<Message> messages, int limit) {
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

  /** Without the calls and results of the oldest turn or, if it has none, without that turn. */
  public static List<Message> withoutOldest(List<Message> history) {
    int start = 0;
    while (start < history.size() && history.get(start).role() == Role.SYSTEM) {
      start++;
    }
    int end = Math.min(start + 1, history.size());
    while (end < history.size() && history.get(end).role() != Role.USER) {
      end++;
    }
    List<Message> words = wordsOf(history.subList(start, end));
    List<Message> rest = new ArrayList<>(history.subList(0, start));
    if (words.size() < end - start) {
      rest.addAll(words);
    }
    rest.addAll(history.subList(end, history.size()));
    return rest;
  }

  /** As {@link #withoutOldest(List)}, this many times over. */
  public static List<Message> withoutOldest(List<Message> history, int times) {
    List<Message> kept = history;
    for (int i = 0; i < Math.min(times, history.size()); i++) {
      kept = withoutOldest(kept);
    }
    return kept;
  }

  /**
   * The message as it can be sent once something before it has changed. Anthropic signs reasoning
   * together with all that came before, and refuses it then. The others sign it alone, and need it.
   */
  public static Message afterEdit(Message message) {
    return message.providerData().filter(data -> data.format().startsWith("anthropic")).isPresent()
        ? message.withProviderData(null)
        : message;
  }

  /** The request without those of the history's messages that are not kept. */
  public static ChatRequest keepOnly(
      List<Message> kept, List<Message> history, ChatRequest request) {
    // By identity, since the same words may be said again.
    Set<Message> dropped = Collections.newSetFromMap(new IdentityHashMap<>());
    dropped.addAll(history);
    kept.forEach(dropped::remove);
    // What a loop put in an answer's place goes with the question.
    List<Message> all = request.messages();
    for (int i = 1; i < all.size(); i++) {
      Message before = all.get(i - 1);
      if (dropped.contains(before)
          && before.role() == Role.USER
          && all.get(i).role() == Role.ASSISTANT) {
        dropped.add(all.get(i));
      }
    }
    return request.withMessages(
        all.stream().filter(message -> !dropped.contains(message)).toList());
  }

  /** What was said, without calls and results. */
  public static List<Message> wordsOf(List<Message> messages) {
    return messages.stream()
        .filter(message -> message.role() != Role.TOOL && message.toolCalls().isEmpty())
        .toList();
  }

  private static List<Message> mend(List<Message> messages) {
    List<Message> mended = new ArrayList<>();
    for (int i = 0; i < messages.size(); i++) {
      Message message = messages.get(i).withProviderData(null);
      boolean empty =
          message.text().isBlank() && message.toolCalls().isEmpty() && message.media().isEmpty();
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
      Message result = following.get(i).withProviderData(null);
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
