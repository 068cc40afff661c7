package dev.tenon.workflow;

import dev.tenon.internal.Texts;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException;
import dev.tenon.model.Prices;
import dev.tenon.provider.EmbedderBuilder;
import dev.tenon.provider.ModelBuilder;
import dev.tenon.provider.ProviderBuilder;
import dev.tenon.workflow.internal.config.Place;
import dev.tenon.workflow.internal.config.Problems;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Stands for a model or embedder that lacks its key or address. That is an error only once the
 * model is to be used, so that a file can be checked, and its other models used, without it.
 */
record AbsentModel(String name, String reason, Place place, boolean priced)
    implements ChatModel, Embedder {
  AbsentModel(String name, String reason, Place place) {
    this(name, reason, place, false);
  }

  /** For a model whose settings are wrong. That has been reported, so it will not be asked. */
  static AbsentModel broken() {
    return new AbsentModel("model", "", Assembly.NOWHERE);
  }

  /** The builder's model, if the surroundings have what it needs. A bad setting is thrown. */
  static ChatModel unlessBuilt(
      String name, ModelBuilder builder, Surroundings around, Place place) {
    return built(builder, builder::build, around, reason -> new AbsentModel(name, reason, place));
  }

  static Embedder unlessBuilt(
      String name, EmbedderBuilder builder, Surroundings around, Place place) {
    return built(builder, builder::build, around, reason -> new AbsentModel(name, reason, place));
  }

  private static <T> T built(
      ProviderBuilder<?> builder,
      Supplier<T> build,
      Surroundings around,
      Function<String, T> absent) {
    try {
      builder.environment(around.environment());
      return build.get();
    } catch (ModelException | IllegalArgumentException e) {
      // If it can be built with a key and an address, then those are all that it lacks.
      builder.environment(
          variable -> variable.endsWith("_KEY") ? "key" : "https://example.invalid");
      T unused = build.get();
      return absent.apply(Texts.messageOf(e));
    }
  }

  /** Reports what it lacks, if the workflow is about to run. */
  void reportIfNeeded(Surroundings around, Problems problems) {
    if (around.needsKeys() && !reason.isEmpty()) {
      problems.error(place, reason);
    }
  }

  @Override
  public List<float[]> embed(List<String> texts, Cancellation cancellation) {
    throw new ModelException(ModelException.Kind.KEY, reason);
  }

  @Override
  public ChatModel withPrices(Prices prices) {
    return new AbsentModel(name, reason, place, true);
  }

  @Override
  public List<String> unpriced() {
    return priced ? List.of() : List.of(name);
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    throw new ModelException(ModelException.Kind.KEY, reason);
  }
}
