package dev.tenon.model;

import static java.util.Objects.requireNonNull;

/** Models made from other models. */
public final class ChatModels {
  private ChatModels() {}

  /**
   * A model that asks the fallback when the primary is out of reach, credit, time or context, is
   * limiting the rate, or sends something that is not a reply. A wrong key or setting is not hidden
   * in this way, and nor is a failure after text has reached the caller.
   */
  public static ChatModel withFallback(ChatModel primary, ChatModel fallback) {
    return new FallbackModel(requireNonNull(primary), requireNonNull(fallback));
  }

  /**
   * A model that has at most {@code limit} requests under way, over all the runs that share it. The
   * others wait in the order that they came, and can be cancelled while they do.
   */
  public static ChatModel withConcurrencyLimit(ChatModel model, int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("The limit must be at least 1, but was " + limit);
    }
    return new LimitedModel(requireNonNull(model), limit);
  }
}
