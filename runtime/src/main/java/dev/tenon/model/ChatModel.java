package dev.tenon.model;

import static dev.tenon.internal.Checks.atLeast;
import static java.util.Objects.requireNonNull;

import dev.tenon.tool.Media;
import java.util.List;
import java.util.OptionalInt;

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
     * It can be left to follow a loop's instructions. A small model lacks this, and is kept from
     * repeating a call with effects. One that also lacks {@link #TOOL_CALLS} and {@link
     * #INSTRUCTIONS} is guided, with worked examples and tighter schemas.
     */
    ZERO_SHOT,
    /** It needs no worked examples. Only a small model without native calls has to say so. */
    INSTRUCTIONS,
    /** It takes images in {@link Message#media}. */
    IMAGES,
    /** It takes PDFs in {@link Message#media}. */
    PDFS,
    /** It takes audio in {@link Message#media}. */
    AUDIO;

    /** What a model needs to be shown media of this kind. */
    public static Feature toTake(Media.Kind kind) {
      return switch (kind) {
        case IMAGE -> IMAGES;
        case PDF -> PDFS;
        case AUDIO -> AUDIO;
      };
    }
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

  /** A name for people and traces, such as {@code openai:gpt-5.5}. It never holds a key. */
  default String name() {
    return "model";
  }

  /**
   * The most tokens in a request and its reply together, if that is known. A run then cuts a
   * request that would not fit before it is sent, and otherwise once the model has refused it.
   */
  default OptionalInt contextSize() {
    return OptionalInt.empty();
  }

  /**
   * Whether loops may count on the feature. By default they may on {@link Feature#TOOL_CALLS},
   * {@link Feature#REPLY_SCHEMAS} and {@link Feature#ZERO_SHOT} only. An implementation should
   * likewise name the features that it has.
   */
  default boolean supports(Feature feature) {
    return feature == Feature.TOOL_CALLS
        || feature == Feature.REPLY_SCHEMAS
        || feature == Feature.ZERO_SHOT;
  }

  /**
   * The names of the models behind this one, itself or its fallbacks, whose replies have no {@link
   * Usage#cost}. A {@link ForwardingModel} passes this on.
   */
  default List<String> unpriced() {
    return List.of(name());
  }

  /**
   * This model with a {@link Usage#cost} on each reply and failure. A fallback behind it that has
   * prices of its own keeps them.
   */
  default ChatModel withPrices(Prices prices) {
    return new PricedModel(this, requireNonNull(prices, "prices"));
  }

  /**
   * A model that asks the fallback when this one is out of reach, credit, time or context, is
   * limiting the rate, or sends something that is not a reply. A wrong key or setting is not hidden
   * in this way, and nor is a failure after text has reached the caller.
   */
  default ChatModel withFallback(ChatModel fallback) {
    return new FallbackModel(this, requireNonNull(fallback));
  }

  /**
   * A model that has at most {@code limit} requests under way, over all the runs that share it. The
   * others wait in the order that they came, and can be cancelled while they do.
   */
  default ChatModel withConcurrencyLimit(int limit) {
    return new LimitedModel(this, atLeast(1, limit, "limit"));
  }
}
