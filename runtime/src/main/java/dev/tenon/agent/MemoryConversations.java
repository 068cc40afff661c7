package dev.tenon.agent;

import dev.tenon.model.Message;
import dev.tenon.model.spi.History;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Conversations in memory, within bounds. */
final class MemoryConversations implements ConversationStore {
  private final Map<String, List<Message>> lastUsedLast = new LinkedHashMap<>(16, 0.75f, true);
  private final int maxConversations;
  private final int maxMessages;

  MemoryConversations(int maxConversations, int maxMessages) {
    this.maxConversations = maxConversations;
    this.maxMessages = maxMessages;
  }

  @Override
  public synchronized List<Message> load(String id) {
    return lastUsedLast.getOrDefault(id, List.of());
  }

  @Override
  public synchronized void append(String id, List<Message> turn) {
    List<Message> all = Stream.concat(load(id).stream(), turn.stream()).toList();
    lastUsedLast.put(id, History.trim(all, maxMessages));
    if (lastUsedLast.size() > maxConversations) {
      lastUsedLast.remove(lastUsedLast.keySet().iterator().next());
    }
  }

  @Override
  public synchronized void delete(String id) {
    lastUsedLast.remove(id);
  }
}
