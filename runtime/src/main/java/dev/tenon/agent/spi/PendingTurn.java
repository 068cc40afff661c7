package dev.tenon.agent.spi;

import dev.tenon.model.Message;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A turn that is about to be stored. After a crash it may or may not have been, and the same words
 * may have been said before, so only their count tells.
 *
 * @param alike how often the conversation held the same messages before
 */
public record PendingTurn(List<Message> messages, int alike) {
  /** The turn, before it is added to this conversation. */
  public static PendingTurn of(List<Message> messages, List<Message> conversation) {
    return new PendingTurn(messages, count(messages, conversation));
  }

  /** Whether the conversation has gained the turn since. */
  public boolean isIn(List<Message> conversation) {
    return count(messages, conversation) > alike;
  }

  private static int count(List<Message> turn, List<Message> all) {
    return (int)
        IntStream.rangeClosed(turn.size(), all.size())
            .filter(end -> all.subList(end - turn.size(), end).equals(turn))
            .count();
  }
}
