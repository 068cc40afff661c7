package dev.tenon.provider.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.provider.internal.http.Fault;
import dev.tenon.provider.internal.http.ReplyReader;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reply, which a provider may pause and go on with in the next response. */
final class Instalments {
  private static final int MOST = 16;

  private @Nullable ReplyReader reader;
  private @Nullable ChatReply soFar;
  private int count;

  ReplyReader readBy(ReplyReader latest) {
    reader = latest;
    return latest;
  }

  void add(ChatReply next) {
    count++;
    soFar =
        soFar == null
            ? next
            : ChatReply.of(
                joined(soFar.message(), next.message()), soFar.usage().plus(next.usage()));
  }

  /** The body fields that ask for the rest, or null if the reply is whole. */
  @Nullable ObjectNode nextFields() {
    ObjectNode fields = requireNonNull(reader).sequel();
    if (fields != null && count == MOST) {
      throw ended(Fault.cutOff());
    }
    return fields;
  }

  /** The conversation for the next request. */
  Transcript following(Transcript conversation, WireFormat format) {
    if (soFar == null || !format.takesPausedReplyBack()) {
      return conversation;
    }
    Transcript.Turn paused =
        new Transcript.ModelTurn(soFar.text(), List.of(), partsOf(soFar.message()));
    return new Transcript(
        conversation.system(),
        Stream.concat(conversation.turns().stream(), Stream.of(paused)).toList());
  }

  /** The fault, with what the earlier instalments cost. */
  Fault ended(Fault fault) {
    return soFar == null ? fault : fault.following(soFar.usage());
  }

  ChatReply reply() {
    return requireNonNull(soFar);
  }

  /** The formats that pause keep a list of parts as their data. */
  private static JsonNode partsOf(Message message) {
    return Json.parse(message.providerData().orElseThrow().json());
  }

  private static Message joined(Message first, Message second) {
    ArrayNode parts = Json.array();
    partsOf(first).forEach(parts::add);
    partsOf(second).forEach(parts::add);
    String format = first.providerData().orElseThrow().format();
    return Message.assistant(
            first.text() + second.text(),
            Stream.concat(first.toolCalls().stream(), second.toolCalls().stream()).toList())
        .withProviderData(ProviderData.of(format, Json.write(parts)));
  }
}
