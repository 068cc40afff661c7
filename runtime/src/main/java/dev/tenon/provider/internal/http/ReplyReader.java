package dev.tenon.provider.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Usage;
import org.jspecify.annotations.Nullable;

/** Builds one reply from a whole body, or from a stream's events. Any step may throw a fault. */
public interface ReplyReader {
  /** Takes a whole body. */
  void body(JsonNode body);

  /** Takes an event, and says whether it was the last. */
  boolean event(JsonNode event);

  /** Takes the {@code [DONE]} that ends some streams. */
  default void done() {}

  /** The reply, once there is no more to read. */
  ChatReply reply();

  /** If the provider paused the reply, the body fields that ask for the rest. Otherwise null. */
  default @Nullable ObjectNode sequel() {
    return null;
  }

  /** The tokens reported so far, which a failed reply has cost all the same. */
  Usage usage();
}
