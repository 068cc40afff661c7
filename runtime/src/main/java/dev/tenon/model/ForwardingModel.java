package dev.tenon.model;

import java.util.List;
import java.util.OptionalInt;

/** A model that wraps another, and has that one's name, context, features and prices. */
public interface ForwardingModel extends ChatModel {
  /** The model that it wraps. */
  ChatModel model();

  @Override
  default String name() {
    return model().name();
  }

  @Override
  default OptionalInt contextSize() {
    return model().contextSize();
  }

  @Override
  default boolean supports(Feature feature) {
    return model().supports(feature);
  }

  @Override
  default List<String> unpriced() {
    return model().unpriced();
  }
}
