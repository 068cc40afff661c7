package dev.tenon.provider;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ModelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.QueueDispatcher;
import mockwebserver3.RecordedRequest;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A loopback server with scripted responses, and the way to point a model at it. */
final class Stub implements AutoCloseable {
  static final String KEY = "sk-test-0123456789";

  private final MockWebServer server = new MockWebServer();

  Stub() {
    QueueDispatcher queue = new QueueDispatcher();
    queue.setFailFast(json(418, "{'error':'the script has ended'}").build());
    server.setDispatcher(queue);
    try {
      server.start(InetAddress.getLoopbackAddress(), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String url(String path) {
    return "http://127.0.0.1:" + server.getPort() + path;
  }

  ModelBuilder builder(String providerAndName) {
    return Models.builder(providerAndName).environment(name -> null).baseUrl(url("")).apiKey(KEY);
  }

  ChatModel model(String providerAndName) {
    return builder(providerAndName).build();
  }

  void send(MockResponse.Builder... responses) {
    for (MockResponse.Builder response : responses) {
      // Otherwise the server's own delayed packets would add 40 ms to each exchange.
      server.enqueue(response.addHeader("Connection", "close").build());
    }
  }

  void sendKeepingOpen(MockResponse.Builder response) {
    server.enqueue(response.build());
  }

  int requestCount() {
    return server.getRequestCount();
  }

  RecordedRequest request() {
    try {
      return requireNonNull(server.takeRequest(1, TimeUnit.MINUTES));
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  JsonNode body() {
    return Json.parse(request().getBody().utf8());
  }

  @Override
  public void close() {
    server.close();
  }

  /** JSON written with single quotes. A backtick stands for a quote inside a string. */
  static String quoted(String json) {
    return json.replace('\'', '"').replace("`", "\\\"");
  }

  static JsonNode tree(String json) {
    return Json.parse(quoted(json));
  }

  static MockResponse.Builder json(int status, String body) {
    return raw(status, "application/json", quoted(body));
  }

  static MockResponse.Builder events(String... data) {
    return raw(
        200,
        "text/event-stream",
        Stream.of(data).map(d -> "data: " + quoted(d) + "\n\n").collect(joining()));
  }

  static MockResponse.Builder raw(int status, String contentType, String body) {
    return new MockResponse.Builder()
        .code(status)
        .addHeader("Content-Type", contentType)
        .addHeader("retry-after-ms", "0")
        .body(body);
  }

  static ModelException failure(ThrowingCallable call) {
    ModelException thrown = catchThrowableOfType(ModelException.class, call);
    assertThat(thrown).as("a ModelException").isNotNull();
    return thrown;
  }

  static ChatCall into(List<String> pieces) {
    return ChatCall.streaming(new Cancellation(), pieces::add);
  }
}
