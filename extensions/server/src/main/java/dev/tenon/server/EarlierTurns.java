package dev.tenon.server;

import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.Task;
import dev.tenon.model.Message;
import java.util.List;
import java.util.Optional;

/** A turn's conversation, as the journals before it hold it. Its own journal takes what it adds. */
record EarlierTurns(Turn turn, Journals journals) implements ConversationStore {
  /** The task in this conversation. Tracers get a hash of its id, since the id may open it. */
  Task join(Task task) {
    return task.withConversation(Turn.digest("traced", turn.conversation()), this);
  }

  /** A turn whose input was blocked never read its conversation, so one before it may be needed. */
  @Override
  public List<Message> load(String id) {
    for (int number = turn.number() - 1; number >= 0; number--) {
      Optional<List<Message>> messages =
          journals
              .find(Turn.runId(turn.conversation(), number))
              .flatMap(run -> run.saved().conversation());
      if (messages.isPresent()) {
        return messages.get();
      }
    }
    return List.of();
  }

  @Override
  public void append(String id, List<Message> messages) {}

  @Override
  public void delete(String id) {}
}
