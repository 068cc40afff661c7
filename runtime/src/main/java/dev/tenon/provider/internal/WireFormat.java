package dev.tenon.provider.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Nodes;
import dev.tenon.model.ChatCall;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.spi.MediaSupport;
import dev.tenon.provider.spi.SchemaDialect.DerivedSchema;
import dev.tenon.provider.spi.Transcript.Call;
import dev.tenon.provider.spi.Transcript.ModelTurn;
import dev.tenon.provider.spi.Transcript.Turn;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One provider API: how a request is written, and how a reply is read. It does no I/O. */
public abstract class WireFormat {
  protected final Settings settings;

  /** The {@link ProviderData#format} that this writes, and the only one that it sends back. */
  protected final String dataFormat;

  /** Whether the provider takes an id, which is not empty, for a call. */
  final Predicate<String> takesCallId;

  /** The names that a tool's parameters may have, or null for any. */
  final @Nullable Pattern parameterNames;

  /** The media that the API takes, less what the user says that the model lacks. */
  final MediaSupport media;

  protected WireFormat(
      Settings settings,
      String dataFormat,
      Predicate<String> takesCallId,
      @Nullable Pattern parameterNames,
      MediaSupport media) {
    this.settings = settings;
    this.dataFormat = dataFormat;
    this.takesCallId = takesCallId;
    this.parameterNames = parameterNames;
    this.media = media.without(settings.lacking());
  }

  /** The value of the {@code tools} field. It is asked for once for each list. */
  protected abstract ArrayNode tools(List<ToolSpec> tools, Predicate<ToolSpec> mayBeStrict);

  /** A schema for the reply in the provider's dialect, if it can be said there. */
  protected abstract Optional<DerivedSchema> replySchema(JsonNode neutral, boolean besideTools);

  /** The rest of the body, which the user's own fields may change. */
  protected abstract ObjectNode options(
      @Nullable DerivedSchema replySchema, boolean hasTools, boolean streaming);

  /**
   * The body's fields for the system text, unless it is empty, and last the list for the turns. A
   * conversation comes in parts, so what follows a model's turn must not depend on what precedes
   * it.
   */
  protected abstract ObjectNode conversation(String system, List<Turn> turns);

  /** A reader for one reply to these messages. */
  protected abstract ReplyReader reader(List<Message> messages, ChatCall call);

  /** Whether an error, in lower case, blames provider data that was sent back. */
  protected boolean blamesProviderData(String error) {
    return false;
  }

  /** This format without what an error, in lower case, complains of. */
  protected Optional<WireFormat> avoiding(String error) {
    return Optional.empty();
  }

  /** This format with a part of the conversation, on which servers disagree, put the other way. */
  protected Optional<WireFormat> otherWay(List<Message> messages) {
    return Optional.empty();
  }

  /** Whether a request for the rest of a paused reply ends with the reply so far. */
  protected boolean takesPausedReplyBack() {
    return false;
  }

  /**
   * The parts of a reply as they came, with the turn's calls filled in. Empty unless the turn's
   * data is a list with one part for each call.
   */
  protected static Optional<List<ObjectNode>> ownParts(
      ModelTurn turn, Predicate<JsonNode> isCall, BiConsumer<ObjectNode, Call> fill) {
    List<ObjectNode> parts = turn.data().valueStream().map(Nodes::copy).toList();
    List<ObjectNode> calls = parts.stream().filter(isCall).toList();
    if (!turn.data().isArray() || calls.size() != turn.calls().size()) {
      return Optional.empty();
    }
    for (int i = 0; i < calls.size(); i++) {
      fill.accept(calls.get(i), turn.calls().get(i));
    }
    return Optional.of(parts);
  }

  /** The text, unless it is blank, which many servers refuse. */
  public static String orPlaceholder(String text) {
    return text.isBlank() ? "(empty)" : text;
  }
}
