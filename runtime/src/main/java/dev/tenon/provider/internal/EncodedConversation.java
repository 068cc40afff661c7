package dev.tenon.provider.internal;

import dev.tenon.internal.GrowingList;
import dev.tenon.model.Message;
import dev.tenon.provider.spi.RenamedTools;
import dev.tenon.provider.spi.Transcript;
import dev.tenon.provider.spi.Transcript.Turn;
import java.util.List;
import java.util.stream.Stream;
import okio.Buffer;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * A conversation as a format's bytes. It goes from one request of a run to the next as a note on
 * the messages, so the turns that are settled are neither read nor encoded again.
 */
final class EncodedConversation {
  private final WireFormat format;
  private final RenamedTools tools;
  private final boolean withData;
  private final Transcript transcript;

  /** The body's last fields, up to the last settled item of the list of turns. */
  private final Buffer settled = new Buffer();

  private int messagesRead;

  private EncodedConversation(WireFormat format, RenamedTools tools, boolean withData) {
    this.format = format;
    this.tools = tools;
    this.withData = withData;
    this.transcript =
        new Transcript(withData ? format.dataFormat : "", format.takesCallId, tools, format.media);
  }

  /** The body's last fields, for the messages and then a reply that the provider has paused. */
  static Buffer of(List<Message> messages, @Nullable Turn paused, Negotiation way) {
    RenamedTools tools = way.offer().tools().renamed();
    EncodedConversation conversation =
        GrowingList.takeNote(messages, EncodedConversation.class).orElse(null);
    if (conversation == null
        || !conversation.format.equals(way.format())
        || !conversation.tools.isLike(tools)
        || conversation.withData != way.sendsData()) {
      conversation = new EncodedConversation(way.format(), tools, way.sendsData());
    }
    Buffer fields = conversation.advance(messages, paused);
    GrowingList.leaveNote(messages, conversation);
    return fields;
  }

  private Buffer advance(List<Message> messages, @Nullable Turn paused) {
    List<Turn> turns = transcript.add(messages.subList(messagesRead, messages.size()));
    messagesRead = messages.size();
    if (!turns.isEmpty()) {
      append(turns, settled);
    }
    Buffer all = settled.copy(); // It shares the bytes.
    append(Stream.concat(transcript.openTurn().stream(), Stream.ofNullable(paused)).toList(), all);
    return all.writeByte(']');
  }

  /** Leaves the list open. Only the first part brings the system text and the list's name. */
  private void append(List<Turn> turns, Buffer out) {
    boolean first = out.size() == 0;
    ByteString json =
        BodyWriter.encode(format.conversation(first ? transcript.system() : "", turns));
    int start = first ? 1 : json.indexOf(new byte[] {'['}) + 1;
    int length = json.size() - start - "]}".length();
    if (!first && length > 0 && out.getByte(out.size() - 1) != '[') {
      out.writeByte(',');
    }
    out.write(json, start, length);
  }
}
