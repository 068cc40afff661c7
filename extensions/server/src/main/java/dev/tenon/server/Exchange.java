package dev.tenon.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/**
 * One request and its reply, used by one thread. Writing to a client that has gone does nothing:
 * {@link #isAbandoned} tells.
 */
final class Exchange {
  private static final String JSON = "application/json";
  private static final JsonFactory GENERATORS = new JsonFactory();

  private final Request request;
  private final Response response;
  private final Duration patience;
  private long lastWrite = System.nanoTime();
  private boolean streaming;
  private boolean gone;
  private boolean mustHangUp;
  private @Nullable Semaphore room;
  private int roomTaken;

  private interface Writing {
    void run() throws IOException;
  }

  Exchange(Request request, Response response, Duration patience) {
    this.request = request;
    this.response = response;
    this.patience = patience;
    // A model that is silent for long is not an idle client. Stalled reads and writes still fail.
    request.addIdleTimeoutListener(timeout -> false);
  }

  String method() {
    return request.getMethod();
  }

  String path() {
    return requireNonNullElse(request.getHttpURI().getDecodedPath(), "");
  }

  RequestHeaders headers() {
    return new RequestHeaders(request.getHeaders()::get);
  }

  Optional<String> query(String name) {
    try {
      return Optional.ofNullable(Request.extractQueryParameters(request, UTF_8).getValue(name));
    } catch (RuntimeException e) {
      throw new HttpError(400, "bad_request", "The query is not properly encoded.");
    }
  }

  boolean flag(String name) {
    return flag(name, /* otherwise= */ false);
  }

  boolean flag(String name, boolean otherwise) {
    String value = query(name).orElse(Boolean.toString(otherwise));
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw HttpError.invalid(name + " must be true or false.");
    }
    return Boolean.parseBoolean(value);
  }

  /** The body, which must be a JSON object. */
  JsonNode object(BodyLimits limits) {
    String text = body(limits);
    JsonNode body;
    try {
      body = Json.parse(text);
    } catch (IllegalArgumentException e) {
      throw new HttpError(400, "bad_request", "The body is " + Texts.messageOf(e));
    }
    if (!body.isObject()) {
      throw HttpError.invalid("The body must be a JSON object.");
    }
    return body;
  }

  String body(BodyLimits limits) {
    int limit = limits.whole();
    if (request.getLength() > limit) {
      throw limits.tooLarge();
    }
    long began = System.nanoTime();
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try {
      InputStream in = Content.Source.asInputStream(request);
      byte[] piece = new byte[4096];
      for (int count; (count = in.read(piece)) >= 0; ) {
        if (count > limit - body.size()) {
          throw limits.tooLarge();
        } else if (System.nanoTime() - began > patience.toNanos()) {
          throw tooSlow();
        } else if (body.size() + count > limits.text()) {
          takeRoom(limits.room(), count);
        }
        body.write(piece, 0, count);
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(body.toByteArray())).toString();
      limits.checkBody(text, body.size());
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new HttpError(400, "bad_request", "The body is not UTF-8.");
    } catch (IOException | HttpException.RuntimeException e) {
      throw e.getCause() instanceof TimeoutException
          ? tooSlow()
          : new HttpError(400, "bad_request", "The body ended early, or its chunks are malformed.");
    }
  }

  /** Taken as bytes come, so that a client cannot hold room by only announcing a length. */
  private void takeRoom(Semaphore from, int bytes) {
    if (!from.tryAcquire(bytes)) {
      throw new HttpError(429, "too_much_media", "The server holds as much media as it can.");
    }
    room = from;
    roomTaken += bytes;
  }

  /** For a run that outlasts the request. The body's room stays taken until the result is run. */
  Runnable keepRoom() {
    Semaphore from = room;
    int bytes = roomTaken;
    room = null;
    return from == null ? () -> {} : () -> from.release(bytes);
  }

  void header(String name, String value) {
    response.getHeaders().put(name, value);
  }

  void send(int status, String contentType, String body) {
    response.setStatus(status);
    header("Content-Type", contentType);
    write(body, /* last= */ true);
  }

  void send(String contentType, byte[] body) {
    header("Content-Type", contentType);
    write(() -> Content.Sink.write(response, /* last= */ true, ByteBuffer.wrap(body)));
  }

  void send(int status, JsonNode body) {
    response.setStatus(status);
    send(body);
  }

  /** The body may hold a result of megabytes, so it is not made into text first. */
  void send(JsonNode body) {
    header("Content-Type", JSON);
    write(
        () -> {
          try (JsonGenerator out =
              GENERATORS.createGenerator(Response.asBufferedOutputStream(request, response))) {
            Json.write(body, out);
          }
        });
  }

  /** Sends one frame of a stream. The first commits the reply to status 200. */
  void frame(String lines) {
    if (!streaming) {
      streaming = true;
      header("Content-Type", "text/event-stream; charset=utf-8");
      header("X-Accel-Buffering", "no");
    }
    write(lines + "\n\n", /* last= */ false);
  }

  void data(JsonNode value) {
    frame("data: " + Json.write(value));
  }

  /** Sends a comment if the stream has been quiet for so long that a proxy might drop it. */
  void keepAlive() {
    if (System.nanoTime() - lastWrite > patience.toNanos() / 2) {
      frame(": still working");
    }
  }

  /** Reports an error by status, or as an event where the status has been sent. */
  void fail(HttpError error) {
    String body = Json.write(error.toJson());
    if (streaming) {
      frame("event: error\ndata: " + body);
      return;
    }
    if (error.status() == 401) {
      header("WWW-Authenticate", "Bearer");
    } else if (error.status() == 429 || error.status() == 503) {
      header("Retry-After", "1");
    }
    if (!request.consumeAvailable()) {
      header("Connection", "close");
    }
    send(error.status(), JSON, body);
  }

  /** Ends a stream. */
  void endStream() {
    if (streaming) {
      streaming = false;
      write("", /* last= */ true);
    }
  }

  /** Whether the client has gone. Ask only once the body has been read. */
  boolean isAbandoned() {
    // Jetty does not read while a request is being handled, so it would learn of a closed
    // connection only from a failed write, and a reply may write nothing for minutes.
    try {
      int count = gone ? -1 : endPoint().fill(BufferUtil.allocate(512));
      gone = count < 0;
      // Those were bytes of a pipelined request. Its client sends it again on a new connection.
      mustHangUp |= count > 0;
    } catch (IOException e) {
      gone = true;
    }
    return gone;
  }

  private void write(String text, boolean last) {
    write(() -> Content.Sink.write(response, last, ByteBuffer.wrap(text.getBytes(UTF_8))));
  }

  private void write(Writing writing) {
    if (gone) {
      return;
    }
    try {
      if (mustHangUp && !response.isCommitted()) {
        header("Connection", "close");
        mustHangUp = false;
      }
      writing.run();
      lastWrite = System.nanoTime();
    } catch (IOException e) {
      gone = true;
    }
  }

  /** Gives back the body's room, and closes a connection that can carry no further request. */
  void release() {
    if (room != null) {
      room.release(roomTaken);
    }
    if (gone || mustHangUp) {
      endPoint().close();
    }
  }

  private EndPoint endPoint() {
    return request.getConnectionMetaData().getConnection().getEndPoint();
  }

  private HttpError tooSlow() {
    return new HttpError(
        408, "body_incomplete", "The body did not arrive whole within " + Texts.of(patience) + ".");
  }
}
