package dev.tenon.model;

import dev.tenon.model.ModelException.Kind;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** See {@link ChatModel#withFallback}. */
final class FallbackModel implements ChatModel {
  private static final Set<Kind> PASSED_ON =
      EnumSet.of(
          Kind.UNAVAILABLE,
          Kind.QUOTA,
          Kind.RATE,
          Kind.TIMEOUT,
          Kind.CONTEXT_LENGTH,
          Kind.BAD_REPLY);

  private final ChatModel primary;
  private final ChatModel fallback;

  FallbackModel(ChatModel primary, ChatModel fallback) {
    this.primary = primary;
    this.fallback = fallback;
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    AtomicBoolean spoke = new AtomicBoolean();
    Consumer<String> watched =
        piece -> {
          spoke.set(true);
          call.emit(piece);
        };
    try {
      return primary.chat(
          request, call.isStreaming() ? ChatCall.streaming(call.cancellation(), watched) : call);
    } catch (ModelException failure) {
      if (spoke.get() || !PASSED_ON.contains(failure.kind())) {
        throw failure;
      }
      return askFallback(request, call, failure);
    }
  }

  private ChatReply askFallback(ChatRequest request, ChatCall call, ModelException first) {
    String refusal = request.mediaRefusedBy(fallback).orElse(null);
    if (refusal != null) {
      String message = first.getMessage() + " The fallback was not asked: " + refusal;
      throw new ModelException(first.kind(), message, first.usage(), first);
    }
    try {
      ChatReply reply = fallback.chat(request, call);
      Usage usage = reply.usage();
      // With no figures, the failure's cost would pass for that of both.
      Usage second = usage.equals(Usage.NONE) ? usage.incomplete() : usage;
      return ChatReply.of(reply.message(), first.usage().plus(second));
    } catch (ModelException second) {
      String message = second.getMessage() + " It was the fallback after: " + first.getMessage();
      ModelException both =
          new ModelException(second.kind(), message, first.usage().plus(second.usage()), second);
      both.addSuppressed(first);
      throw both;
    }
  }

  @Override
  public ChatModel withPrices(Prices prices) {
    return new FallbackModel(new PricedModel(primary, prices), new PricedModel(fallback, prices));
  }

  @Override
  public List<String> unpriced() {
    return Stream.concat(primary.unpriced().stream(), fallback.unpriced().stream()).toList();
  }

  @Override
  public String name() {
    return primary.name();
  }

  @Override
  public OptionalInt contextSize() {
    // What is too long for the first goes to the second.
    OptionalInt first = primary.contextSize();
    OptionalInt second = fallback.contextSize();
    return first.isPresent() && second.isPresent()
        ? OptionalInt.of(Math.max(first.getAsInt(), second.getAsInt()))
        : OptionalInt.empty();
  }

  @Override
  public boolean supports(Feature feature) {
    // Loops shape every request by the other features. Media is in only some of them.
    boolean isMedia =
        feature == Feature.IMAGES || feature == Feature.PDFS || feature == Feature.AUDIO;
    return primary.supports(feature) && (isMedia || fallback.supports(feature));
  }

  @Override
  public String toString() {
    return primary.name() + ", else " + fallback.name();
  }
}
