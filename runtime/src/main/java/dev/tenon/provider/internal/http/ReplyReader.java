package dev.tenon.provider.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatCall;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.provider.spi.Calls;
import dev.tenon.tool.ToolCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one reply from a whole body, or from a stream's events. Any step may throw a fault. */
public abstract class ReplyReader extends BodyReader {
  private final ChatCall call;
  private final StringBuilder text = new StringBuilder();

  protected ReplyReader(ChatCall call) {
    this.call = call;
  }

  /** The reply, once there is no more to read. */
  protected abstract Message reply();

  /** If the provider paused the reply, the body fields that ask for the rest. Otherwise null. */
  protected @Nullable ObjectNode sequel() {
    return null;
  }

  /** Adds to the reply's text, and passes the piece on. */
  protected final void say(String piece) {
    text.append(piece);
    call.emit(piece);
  }

  protected final String said() {
    return text.toString();
  }

  @Override
  final boolean wasHeard() {
    return call.isStreaming() && !text.isEmpty();
  }

  /** A reply with each call once, whose parts the format wants back as they came. */
  protected static Message message(
      String text, List<ToolCall> calls, String format, JsonNode parts) {
    return Message.assistant(text, Calls.once(calls))
        .withProviderData(ProviderData.of(format, Json.write(parts)));
  }
}
