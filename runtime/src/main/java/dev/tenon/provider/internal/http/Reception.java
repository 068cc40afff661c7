package dev.tenon.provider.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ModelException.Kind;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.cert.CertificateException;
import java.util.Locale;
import java.util.Optional;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Response;
import okio.Buffer;
import okio.BufferedSource;
import okio.ByteString;
import okio.ForwardingSource;
import okio.Okio;
import okio.Source;

/** Reads one response, within the limits on time and size. */
final class Reception {
  private static final ByteString BYTE_ORDER_MARK = ByteString.decodeHex("efbbbf");
  private static final int LONGEST_ERROR = 1 << 20;

  private final Patience patience;
  private final ReplyReader reader;
  private final Cancellation cancellation;
  private final boolean askedForStream;
  private final long start = System.nanoTime();
  private boolean answered;
  private boolean streaming;

  Reception(Patience patience, ReplyReader reader, ChatCall call) {
    this.patience = patience;
    this.reader = reader;
    this.cancellation = call.cancellation();
    this.askedForStream = call.isStreaming();
  }

  ChatReply read(Response response) throws IOException {
    answered = true;
    BufferedSource raw = response.body().source();
    raw.timeout().clearTimeout().deadlineNanoTime(start + patience.timeout().toNanos());
    if (!response.isSuccessful()) {
      throw ServerErrors.of(response.code(), response.headers(), errorText(raw));
    }
    BufferedSource source = Okio.buffer(new Limited(raw, patience.maxReplyBytes()));
    // Content types are often wrong, and some servers stream or do not whatever they are asked.
    switch (firstByte(source)) {
      case -1 -> throw new Fault(Kind.BAD_REPLY, "the response is empty").mayPass(true);
      case '<' ->
          throw ServerErrors.page(Kind.BAD_REPLY, "HTTP " + response.code(), errorText(source));
      case '{', '[' -> readWhole(source.readUtf8());
      case 'd', 'e', 'i', 'r', ':' -> readEvents(source);
      default -> throw notJson(errorText(source));
    }
    return reader.reply();
  }

  /** What a failure of the connection means, given how far the response had come. */
  Fault faultFor(IOException e) {
    boolean connecting =
        !answered && Texts.messageOf(e).toLowerCase(Locale.ROOT).contains("connect");
    if (e instanceof InterruptedIOException && !connecting) {
      return streaming
          ? new Fault(
                  Kind.TIMEOUT, "the stream stalled for " + Texts.of(patience.stallTimeout()), e)
              .advising("If the model is just slow, raise the stall timeout.")
              .mayPass(true)
          : new Fault(Kind.TIMEOUT, "no reply came in " + Texts.of(patience.timeout()), e)
              .mayPass(true);
    }
    if (e instanceof SSLHandshakeException || e instanceof SSLPeerUnverifiedException) {
      return new Fault(Kind.UNAVAILABLE, "no secure connection could be made", e)
          .quoting(Texts.messageOf(e))
          .advising("For a private certificate, add it to the JVM's trust store or the client's.")
          .mayPass(
              e instanceof SSLHandshakeException
                  && !(e.getCause() instanceof CertificateException));
    }
    Fault fault =
        answered
            ? new Fault(Kind.BAD_REPLY, "the connection broke before the reply ended", e)
            : new Fault(Kind.UNAVAILABLE, "the server could not be reached", e);
    return fault.quoting(Texts.messageOf(e)).mayPass(true);
  }

  private void readWhole(String text) {
    JsonNode body = Json.tryParse(text).orElseThrow(() -> notJson(text).mayPass(true));
    ServerErrors.check(body.isArray() ? body.path(0) : body);
    reader.body(body);
  }

  private void readEvents(BufferedSource source) throws IOException {
    EventStream events = new EventStream(source);
    for (EventStream.Event event = events.next(); event != null; event = events.next()) {
      if (cancellation.isCancelled()) {
        throw Fault.cancelled(); // Closing the socket does not stop events that were already read.
      }
      if (take(event)) {
        return;
      }
      // A whole reply keeps its deadline, even if the server drips it as events.
      if (askedForStream) {
        streaming = true;
        source.timeout().deadlineNanoTime(System.nanoTime() + patience.stallTimeout().toNanos());
      }
    }
  }

  /** Gives an event to the reader, and says whether it was the last. */
  private boolean take(EventStream.Event event) {
    if (event.data().strip().equals("[DONE]")) {
      reader.done();
      return true;
    }
    Optional<JsonNode> json = Json.tryParse(event.data());
    if (json.isEmpty() && !event.ended()) {
      return true;
    }
    if (event.name().equals("error")) {
      throw ServerErrors.inReply(json.orElse(Json.object().put("message", event.data())));
    }
    if (json.isEmpty() && (event.name().isEmpty() || event.data().startsWith("{"))) {
      throw notJson(event.data());
    }
    return json.isPresent() && reader.event(json.get());
  }

  private static Fault notJson(String text) {
    return new Fault(Kind.BAD_REPLY, "what came back is not valid JSON").quoting(text);
  }

  /** Skips a byte order mark, and the blank space that some servers send to keep the line open. */
  private static int firstByte(BufferedSource source) throws IOException {
    if (source.rangeEquals(0, BYTE_ORDER_MARK)) {
      source.skip(BYTE_ORDER_MARK.size());
    }
    while (source.request(1)) {
      int first = Byte.toUnsignedInt(source.getBuffer().getByte(0));
      if (!Character.isWhitespace(first)) {
        return first;
      }
      source.skip(1);
    }
    return -1;
  }

  private static String errorText(BufferedSource source) throws IOException {
    return source.request(LONGEST_ERROR) ? source.readUtf8(LONGEST_ERROR) : source.readUtf8();
  }

  /** Counts bytes after decompression, so that a small download cannot become a huge reply. */
  private static final class Limited extends ForwardingSource {
    private final long limit;
    private long seen;

    Limited(Source source, long limit) {
      super(source);
      this.limit = limit;
    }

    @Override
    public long read(Buffer sink, long byteCount) throws IOException {
      long count = super.read(sink, byteCount);
      seen += Math.max(count, 0);
      if (seen > limit) {
        throw new Fault(Kind.BAD_REPLY, "the reply is larger than " + limit + " bytes")
            .advising("Limit the output tokens, or raise maxReplyBytes.");
      }
      return count;
    }
  }
}
