package dev.tenon.model;

/** A language model. An implementation is safe to share between threads. */
@FunctionalInterface
public interface ChatModel {
  /** What a model can do beyond writing text. More may be added. */
  enum Feature {
    /** It takes {@link ChatRequest#tools} and replies with {@link Message#toolCalls}. */
    TOOL_CALLS,
    /** It can hold its reply to {@link ChatRequest#replySchemas}. */
    REPLY_SCHEMAS,
    /**
     * It can follow a loop's instructions as they are. A small model lacks this, and is guided
     * instead, with worked examples and tighter schemas.
     */
    ZERO_SHOT
  }

  /**
   * Asks the model, and waits for its whole reply. An implementation passes text to the call as it
   * comes if the call is streaming, and gives up promptly when the call is cancelled.
   *
   * @throws ModelException if there is no whole reply, as when it was cut off or refused
   */
  ChatReply chat(ChatRequest request, ChatCall call);

  /** Asks the model, without streaming. */
  default ChatReply chat(ChatRequest request) {
    return chat(request, ChatCall.whole(new Cancellation()));
  }

  /** A name for people and traces, such as {@code openai:gpt-4o}. It never holds a key. */
  default String name() {
    return "model";
  }

  /** Whether loops may count on the feature. */
  default boolean supports(Feature feature) {
    return true;
  }
}
