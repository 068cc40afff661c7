package dev.tenon.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import dev.tenon.model.spi.ValueJson;
import java.util.List;

/**
 * A turn's messages as one line of JSON, for those who implement a {@link ConversationStore}. The
 * line has a format version, and is valid Unicode with no NUL whatever the messages hold.
 */
public final class TurnJson {
  private static final int FORMAT = 2;

  private TurnJson() {}

  /**
   * The text to store.
   *
   * @throws IllegalArgumentException if it would have more than 64 Mi characters
   */
  public static String write(List<Message> turn) {
    // Format 2 adds media and the mark on untrusted text, which an earlier release must not read
    // past.
    boolean marked =
        turn.stream()
            .anyMatch(
                message ->
                    message.holder().isPresent()
                        || !message.untrustedSources().isEmpty()
                        || !message.media().isEmpty());
    ObjectNode json = Json.object().put("format", marked ? FORMAT : 1);
    json.set("messages", ValueJson.list(turn, ValueJson::message));
    return ValueJson.storable(json);
  }

  /**
   * The messages, exactly as they were written.
   *
   * @throws IllegalArgumentException if the text is damaged, or of a newer format
   */
  public static List<Message> read(String text) {
    JsonNode json = Json.parse(text);
    int format = json.path("format").asInt();
    if (format > FORMAT) {
      throw new IllegalArgumentException(
          "the turn has format " + format + ", and this version of Tenon reads up to " + FORMAT);
    }
    if (format < 1 || !json.path("messages").isArray()) {
      throw new IllegalArgumentException("the text is not a stored turn");
    }
    return ValueJson.readList(json.get("messages"), ValueJson::readMessage);
  }
}
