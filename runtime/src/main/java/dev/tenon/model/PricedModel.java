package dev.tenon.model;

import java.util.List;

/** See {@link ChatModel#withPrices}. */
record PricedModel(ChatModel model, Prices prices) implements ForwardingModel {
  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    try {
      ChatReply reply = model.chat(request, call);
      return ChatReply.of(reply.message(), priced(reply.usage()));
    } catch (ModelException e) {
      throw e.usage().totalTokens() == 0 ? e : e.withUsage(priced(e.usage()));
    }
  }

  private Usage priced(Usage usage) {
    if (usage.cost().isPresent()) {
      return usage;
    }
    // No reply takes no tokens, so this one's server has not said how many.
    return usage.totalTokens() == 0 && !prices.areFree()
        ? usage.incomplete()
        : usage.withCost(prices.costOf(usage));
  }

  @Override
  public ChatModel withPrices(Prices others) {
    return model.withPrices(others);
  }

  @Override
  public List<String> unpriced() {
    return List.of();
  }

  @Override
  public String toString() {
    return model.toString();
  }
}
