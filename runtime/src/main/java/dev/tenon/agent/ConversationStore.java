package dev.tenon.agent;

import dev.tenon.model.Message;
import java.util.List;

/** Keeps conversations between runs. Within one JVM, the turns of each come one at a time. */
public interface ConversationStore {
  /** The messages so far, oldest first. Empty for an unknown id. */
  List<Message> load(String id);

  /** Adds one whole turn. */
  void append(String id, List<Message> turn);

  /** Forgets a conversation. */
  void delete(String id);

  /** A store of the 10,000 conversations last used, with the last 1,000 messages of each. */
  static ConversationStore inMemory() {
    return new MemoryConversations(10_000, 1000);
  }
}
