package dev.tenon.tests.wire;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel;
import dev.tenon.provider.Models;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;

/** A loopback server that plays scripted turns in a wire format, and keeps what it was sent. */
final class ScriptedProvider extends Dispatcher {
  final MockWebServer server = new MockWebServer();
  final List<JsonNode> requests = new CopyOnWriteArrayList<>();

  private final Format format;
  private final Queue<Function<Boolean, MockResponse.Builder>> script =
      new ConcurrentLinkedQueue<>();

  ScriptedProvider(Format format) throws IOException {
    this.format = format;
    server.setDispatcher(this);
    server.start(InetAddress.getLoopbackAddress(), 0);
  }

  ChatModel model() {
    return Models.builder(format.provider + ":scripted")
        .baseUrl(server.url("/").toString())
        .apiKey("sk-scripted-key")
        .build();
  }

  /** The reply to the nth request is signed {@code signed-n}, counting from 1. */
  void plays(Turn... turns) {
    for (Turn turn : turns) {
      script.add(streaming -> new MockResponse.Builder().body(body(turn, streaming)));
    }
  }

  void fails(int status, String message) {
    String body = Json.write(Json.object().put("error", message));
    script.add(
        streaming ->
            new MockResponse.Builder().code(status).addHeader("retry-after-ms", "0").body(body));
  }

  @Override
  public MockResponse dispatch(RecordedRequest request) {
    JsonNode body = Json.parse(request.getBody().utf8());
    requests.add(body);
    boolean streaming = body.path("stream").asBoolean() || request.getTarget().contains("alt=sse");
    MockResponse.Builder response =
        script.isEmpty()
            ? new MockResponse.Builder().code(404).body("The script has ended")
            : script.remove().apply(streaming);
    return response.addHeader("Connection", "close").build();
  }

  private String body(Turn turn, boolean streaming) {
    String signature = "signed-" + requests.size();
    return streaming
        ? format.events(turn, signature).stream()
            .map(event -> "data: " + Json.write(event) + "\n\n")
            .collect(joining())
        : Json.write(format.whole(turn, signature));
  }
}
