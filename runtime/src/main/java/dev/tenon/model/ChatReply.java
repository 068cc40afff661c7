package dev.tenon.model;

import static java.util.Objects.requireNonNull;

/** A model's whole reply. */
public final class ChatReply {
  private final Message message;
  private final Usage usage;

  private ChatReply(Message message, Usage usage) {
    this.message = requireNonNull(message);
    this.usage = requireNonNull(usage);
  }

  /** A reply, with the model's own count of tokens. */
  public static ChatReply of(Message message, Usage usage) {
    return new ChatReply(message, usage);
  }

  /** The assistant's message, to be sent back as it is on later turns. */
  public Message message() {
    return message;
  }

  /** The message's text. It may be empty. */
  public String text() {
    return message.text();
  }

  /** The tokens that this reply cost. */
  public Usage usage() {
    return usage;
  }

  @Override
  public String toString() {
    return message.toString();
  }
}
