package dev.tenon.agent.internal.run;

import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ForwardingModel;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/**
 * Counts what a priced model is paid in one step, inside the interceptors, which may ask it twice,
 * replace its reply or throw.
 */
final class Meter implements ForwardingModel {
  private final ChatModel model;
  private final List<Usage> paid = new CopyOnWriteArrayList<>();

  private Meter(ChatModel model) {
    this.model = model;
  }

  /** Takes the step. Its reply or failure has all that it cost, or says that this is not known. */
  static ChatReply around(
      ChatModel model,
      Function<ChatModel, ChatReply> step,
      Function<RuntimeException, ModelException> asFailure) {
    if (!model.unpriced().isEmpty()) {
      ChatReply reply = step.apply(model);
      // Without tokens it would vanish in a sum, which would then pass for the whole cost.
      return reply.usage().totalTokens() > 0
          ? reply
          : ChatReply.of(reply.message(), costed(reply.usage()));
    }
    Meter meter = new Meter(model);
    try {
      ChatReply reply = step.apply(meter);
      Usage free = Usage.NONE.withCost(BigDecimal.ZERO);
      return ChatReply.of(reply.message(), free.plus(meter.total(reply.usage())));
    } catch (RuntimeException e) {
      ModelException failure = asFailure.apply(e);
      throw failure.withUsage(meter.total(failure.usage()));
    }
  }

  /** The usage, as incomplete if it lacks the cost that it should have. */
  static Usage checked(Usage usage) {
    return usage.totalTokens() == 0 ? usage : costed(usage);
  }

  private static Usage costed(Usage usage) {
    return usage.cost().isPresent() ? usage : usage.incomplete();
  }

  /** Tokens that the model did not count are those of another, which an interceptor has asked. */
  private Usage total(Usage given) {
    Usage sum = paid.stream().reduce(Usage.NONE, Usage::plus);
    boolean counted =
        !paid.isEmpty()
            && (isCopy(given, sum) || paid.stream().anyMatch(one -> isCopy(given, one)));
    return counted ? sum : sum.plus(checked(given));
  }

  private static boolean isCopy(Usage given, Usage of) {
    return given.inputTokens() == of.inputTokens()
        && given.outputTokens() == of.outputTokens()
        && (given.cost().isEmpty() || given.cost().equals(of.cost()));
  }

  @Override
  public ChatModel model() {
    return model;
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    try {
      ChatReply reply = model.chat(request, call);
      paid.add(costed(reply.usage()));
      return reply;
    } catch (ModelException e) {
      paid.add(checked(e.usage()));
      throw e;
    }
  }
}
