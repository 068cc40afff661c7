package dev.tenon.agent.spi;

import dev.tenon.model.Message;
import java.util.List;
import java.util.stream.Stream;

/** Reads who has a conversation from its messages. This is part of the stored format. */
public final class Holder {
  private Holder() {}

  /** As the last turn left it. Empty if nobody has been handed the conversation. */
  public static String after(List<Message> messages) {
    for (int i = messages.size() - 1; i >= 0; i--) {
      Message message = messages.get(i);
      if (message.holder().isPresent() || message.role() == Message.Role.ASSISTANT) {
        return message.holder().orElse("");
      }
    }
    return "";
  }

  /** Adds a blank message that names the holder, for a history that may have lost its last turn. */
  public static List<Message> addTo(List<Message> trimmed, String holder) {
    return holder.isEmpty()
        ? trimmed
        : Stream.concat(trimmed.stream(), Stream.of(Message.assistant("").withHolder(holder)))
            .toList();
  }
}
