package dev.tenon.workflow;

import dev.tenon.internal.Texts;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException;
import dev.tenon.provider.ModelBuilder;
import dev.tenon.workflow.internal.config.Place;

/**
 * Stands for a model that lacks its key or address. That is an error only once the model is to be
 * used, so that a file can be checked, and its other models used, without it.
 */
record AbsentModel(String name, String reason, Place place) implements ChatModel {

  /** For a model whose settings are wrong. That has been reported, so it will not be asked. */
  static AbsentModel broken() {
    return new AbsentModel("model", "", Assembly.NOWHERE);
  }

  /** The builder's model, if the surroundings have what it needs. A bad setting is thrown. */
  static ChatModel unlessBuilt(
      String name, ModelBuilder builder, Surroundings around, Place place) {
    try {
      return builder.environment(around.environment()).build();
    } catch (ModelException | IllegalArgumentException e) {
      // If it can be built with a key and an address, then those are all that it lacks.
      builder
          .environment(variable -> variable.endsWith("_KEY") ? "key" : "https://example.invalid")
          .build();
      return new AbsentModel(name, Texts.messageOf(e), place);
    }
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    throw new ModelException(ModelException.Kind.KEY, reason);
  }
}
