package dev.tenon.provider.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.model.ProviderData;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.internal.schema.DerivedSchema;
import dev.tenon.tool.ToolSpec;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One provider API: how a request is written, and how a reply is read. It does no I/O. */
public interface WireFormat {
  /** The {@link ProviderData#format} that this writes, and the only one that it sends back. */
  String dataFormat();

  /** The top-level fields that {@link #writeConversation} writes. */
  Set<String> conversationFields();

  /** Whether the provider takes this id, which is not empty, for a call. */
  boolean takesCallId(String id);

  /** The value of the {@code tools} field. It is asked for once for each list. */
  ArrayNode tools(List<ToolSpec> tools, Predicate<ToolSpec> mayBeStrict);

  /** A schema for the reply in the provider's dialect, if it can be said there. */
  Optional<DerivedSchema> replySchema(JsonNode neutral, boolean besideTools);

  /** The rest of the body, which the user's own fields may change. */
  ObjectNode options(@Nullable DerivedSchema replySchema, boolean hasTools, boolean streaming);

  /** Writes the system text and the turns, as fields of the body. */
  void writeConversation(Transcript conversation, JsonGenerator out) throws IOException;

  /** A reader for one reply to the conversation, which passes on text as it comes. */
  ReplyReader reader(Transcript conversation, Consumer<String> onText);

  /** Whether an error, in lower case, blames provider data that was sent back. */
  default boolean blamesProviderData(String error) {
    return false;
  }

  /** The names that a tool's parameters may have, or null for any. */
  default @Nullable Pattern parameterNames() {
    return null;
  }

  /** This format without what an error, in lower case, complains of. */
  default Optional<WireFormat> avoiding(String error) {
    return Optional.empty();
  }

  /** This format with a part of the conversation, on which servers disagree, put the other way. */
  default Optional<WireFormat> otherWay(Transcript conversation) {
    return Optional.empty();
  }

  /** Whether a request for the rest of a paused reply ends with the reply so far. */
  default boolean takesPausedReplyBack() {
    return false;
  }
}
