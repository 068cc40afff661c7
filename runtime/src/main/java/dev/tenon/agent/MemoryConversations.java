package dev.tenon.agent;

import dev.tenon.model.Message;
import dev.tenon.model.spi.History;
import dev.tenon.model.spi.OldMedia;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Conversations in memory, within bounds. */
final class MemoryConversations implements ConversationStore {
  private static final long MAX_MEDIA_BYTES = 256 << 20;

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
    if (turn.stream().anyMatch(message -> !message.media().isEmpty())) {
      dropOldMedia();
    }
  }

  private void dropOldMedia() {
    OldMedia old = new OldMedia(MAX_MEDIA_BYTES);
    List<Map.Entry<String, List<Message>>> all = new ArrayList<>(lastUsedLast.entrySet());
    Collections.reverse(all);
    all.forEach(conversation -> conversation.setValue(old.drop(conversation.getValue())));
  }

  @Override
  public synchronized void delete(String id) {
    lastUsedLast.remove(id);
  }
}
