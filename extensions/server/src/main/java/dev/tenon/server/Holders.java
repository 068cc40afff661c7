package dev.tenon.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Who has each conversation that was handed off. Clients keep the history, and are not believed on
 * that, so a conversation is known again by its words. One that is not starts at the served agent.
 */
final class Holders {
  private static final int MOST_KEPT = 10_000;

  private final Map<UUID, String> lastUsedLast = new LinkedHashMap<>(16, 0.75f, true);

  /** The reply, which names the agent that answered if the conversation was handed off. */
  static ObjectNode naming(Outcome outcome, ObjectNode reply) {
    return outcome.holder().isEmpty() ? reply : reply.put("answered_by", outcome.answeredBy());
  }

  /** The task, with the holder on the last answer of its history. */
  Task restore(Task task, Requester requester) {
    List<Message> history = new ArrayList<>(task.history());
    int last = history.stream().map(Message::role).toList().lastIndexOf(Message.Role.ASSISTANT);
    if (last >= 0) {
      String holder = holderOf(keyOf(history.subList(0, last + 1), requester));
      history.set(last, history.get(last).withHolder(holder));
    }
    return task.withHistory(history);
  }

  void keep(Task task, Requester requester, Outcome outcome) {
    if (outcome.isAnswered() && outcome.holder().isPresent()) {
      List<Message> all = new ArrayList<>(task.history());
      all.addAll(List.of(Message.user(task.input()), Message.assistant(outcome.text())));
      put(keyOf(all, requester), outcome.holder().get());
    }
  }

  private synchronized String holderOf(UUID key) {
    return lastUsedLast.getOrDefault(key, "");
  }

  private synchronized void put(UUID key, String holder) {
    lastUsedLast.put(key, holder);
    if (lastUsedLast.size() > MOST_KEPT) {
      lastUsedLast.remove(lastUsedLast.keySet().iterator().next());
    }
  }

  private static UUID keyOf(List<Message> messages, Requester requester) {
    ArrayNode words = Json.array().add(requester.name());
    for (Message message : messages) {
      String text = message.text().strip();
      // A client that streams has any remarks before the answer, with an empty line between.
      int start = message.role() == Message.Role.ASSISTANT ? text.lastIndexOf("\n\n") + 1 : 0;
      words.add(message.role().name()).add(text.substring(start).strip());
    }
    return UUID.nameUUIDFromBytes(Json.write(words).getBytes(UTF_8));
  }
}
