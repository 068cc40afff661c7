package dev.tenon.provider.internal.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.EventStream;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.provider.internal.http.Transport.Limits;
import dev.tenon.provider.spi.Fault;
import dev.tenon.provider.spi.ServerErrors;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.cert.CertificateException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Headers;
import okhttp3.Response;
import okio.Buffer;
import okio.BufferedSource;
import okio.ByteString;
import okio.ForwardingSource;
import okio.Okio;
import okio.Source;
import org.jspecify.annotations.Nullable;

/** Hands one HTTP response to a {@link BodyReader}, within the limits on time and size. */
final class ResponseReader {
  private static final ByteString BYTE_ORDER_MARK = ByteString.decodeHex("efbbbf");
  private static final int LONGEST_ERROR = 1 << 20;

  private final Limits limits;
  private final BodyReader reader;
  private final ChatCall call;
  private final Consumer<JsonNode> watcher;
  private final long start = System.nanoTime();
  private boolean answered;
  private boolean streaming;

  ResponseReader(Limits limits, BodyReader reader, ChatCall call, Consumer<JsonNode> watcher) {
    this.limits = limits;
    this.reader = reader;
    this.call = call;
    this.watcher = watcher;
  }

  void read(Response response) throws IOException {
    answered = true;
    BufferedSource raw = response.body().source();
    raw.timeout().clearTimeout().deadlineNanoTime(start + limits.timeout().toNanos());
    if (!response.isSuccessful()) {
      throw faultIn(response.code(), response.headers(), errorText(raw));
    }
    BufferedSource source = Okio.buffer(new Limited(raw, limits.maxReplyBytes()));
    // Content types are often wrong, and some servers stream or do not whatever they are asked.
    switch (firstByte(source)) {
      case -1 -> throw new Fault(Kind.BAD_REPLY, "the response is empty").mayPass(true);
      case '<' -> throw page(response.code(), errorText(source));
      case '{', '[' -> readWhole(source.readUtf8());
      case 'd', 'e', 'i', 'r', ':' -> readEvents(source);
      default -> throw notJson(errorText(source));
    }
  }

  /** What a failure of the connection means, given how far the response had come. */
  Fault faultFor(IOException e) {
    String said = Texts.messageOf(e);
    boolean connecting = !answered && said.toLowerCase(Locale.ROOT).contains("connect");
    if (e instanceof InterruptedIOException && !connecting) {
      return streaming
          ? new Fault(Kind.TIMEOUT, "the stream stalled for " + Texts.of(limits.stallTimeout()))
              .advising("If the model is just slow, raise the stall timeout.")
          : new Fault(Kind.TIMEOUT, "no reply came in " + Texts.of(limits.timeout()));
    }
    if (e instanceof SSLHandshakeException || e instanceof SSLPeerUnverifiedException) {
      boolean untrusted =
          e instanceof SSLPeerUnverifiedException || e.getCause() instanceof CertificateException;
      return new Fault(Kind.UNAVAILABLE, "no secure connection could be made")
          .quoting(said)
          .advising("For a private certificate, add it to the JVM's trust store or the client's.")
          .mayPass(!untrusted);
    }
    Fault fault =
        answered
            ? new Fault(Kind.BAD_REPLY, "the connection broke before the reply ended")
            : new Fault(Kind.UNAVAILABLE, "the server could not be reached");
    return fault.quoting(said).mayPass(true);
  }

  /** The fault in a response whose status is not a success. */
  static Fault faultIn(int status, Headers headers, String body) {
    Fault fault;
    if (status >= 300 && status < 400) {
      fault =
          new Fault(Kind.BAD_REPLY, "the server redirects (HTTP " + status + ")")
              .quoting(requireNonNullElse(headers.get("Location"), "").split("\\?", 2)[0])
              .advising(
                  "No redirect is followed, so that the key stays put. Correct the base URL.");
    } else if (body.stripLeading().startsWith("<")) {
      fault = page(status, body);
    } else {
      fault =
          ServerErrors.of(status, Json.tryParse(body).orElse(Json.object().put("message", body)));
    }
    return RetryPolicy.obey(headers, fault);
  }

  private static Fault page(int status, String html) {
    // A proxy's 401 or 403 says nothing about the key.
    Kind kind = ServerErrors.mayPass(status) ? ServerErrors.kindOf(status) : Kind.BAD_REPLY;
    Matcher title = Pattern.compile("(?i)<title>([^<]*)</title>").matcher(html);
    return new Fault(kind, "a web page came back in place of a reply (HTTP " + status + ")")
        .quoting(title.find() ? title.group(1) : "");
  }

  private void readWhole(String text) {
    JsonNode body = Json.tryParse(text).orElseThrow(() -> notJson(text).mayPass(true));
    ServerErrors.check(body.isArray() ? body.path(0) : body);
    watcher.accept(body);
    reader.body(body);
  }

  private void readEvents(BufferedSource source) throws IOException {
    EventStream events = new EventStream(source.inputStream(), ResponseReader::errorIn);
    for (EventStream.Event event = events.next(); event != null; event = events.next()) {
      if (call.cancellation().isCancelled()) {
        throw new Fault(Kind.CANCELLED); // Closing the socket does not stop what was already read.
      }
      if (take(event)) {
        return;
      }
      // A whole reply keeps its deadline, even if the server drips it as events.
      if (call.isStreaming()) {
        streaming = true;
        source.timeout().deadlineNanoTime(System.nanoTime() + limits.stallTimeout().toNanos());
      }
    }
  }

  /** Not in the standard, but how older llama-servers and some proxies report a failure. */
  private static EventStream.@Nullable Event errorIn(String line) {
    boolean named = line.startsWith("error:");
    return named || (line.startsWith("{") && line.contains("\"error\""))
        ? new EventStream.Event("error", named ? line.substring(6) : line, /* ended= */ true)
        : null;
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
    json.ifPresent(watcher);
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
