package dev.tenon.agent;

import dev.tenon.model.ChatReply;

/** A reply that a loop reads while the model writes it. A model or a run may not offer that. */
public interface Draft {
  /** The whole reply. */
  Step<ChatReply> reply();

  /**
   * A step that ends with the text so far once that is longer than this. It may never end, so wait
   * for it together with {@link #reply}.
   */
  Step<String> textLongerThan(int length);
}
