package dev.tenon.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** An HTTP client for a server on loopback. JSON may be written with single quotes. */
final class Client {
  static final String HELLO = "{'input_message':'hello'}";
  static final String CHAT = "{'messages':[{'role':'user','content':'hello'}]}";
  static final String CHAT_STREAM =
      "{'messages':[{'role':'user','content':'hello'}],'stream':true}";
  static final String APPROVER_TOKEN = "fedcba9876543210";
  static final String[] APPROVER = {"Authorization", "Bearer " + APPROVER_TOKEN};

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final URI base;
  private final String[] always;

  /** It sends these headers with every request. */
  Client(URI base, String... always) {
    this.base = base;
    this.always = always;
  }

  record Result(HttpResponse<String> response) {
    int status() {
      return response.statusCode();
    }

    String body() {
      return response.body();
    }

    JsonNode json() {
      return Json.parse(body());
    }

    String at(String pointer) {
      return json().at(pointer).asText();
    }

    String header(String name) {
      return response.headers().firstValue(name).orElse(null);
    }

    List<JsonNode> frames(String field) {
      return body()
          .lines()
          .filter(line -> line.startsWith(field + ": {"))
          .map(line -> Json.parse(line.substring(field.length() + 2)))
          .toList();
    }

    /** The answer of a stream of either kind. */
    String streamed() {
      return frames("data").stream()
          .map(
              frame -> frame.path("value").asText() + frame.at("/choices/0/delta/content").asText())
          .collect(joining());
    }
  }

  Result get(String path, String... headers) {
    return send(request(path, headers)).join();
  }

  Result post(String path, String json, String... headers) {
    return start(path, json, headers).join();
  }

  CompletableFuture<Result> start(String path, String json, String... headers) {
    return send(posting(path, json, headers));
  }

  CompletableFuture<Result> send(HttpRequest.Builder request) {
    return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
        .thenApply(Result::new)
        .orTimeout(4, TimeUnit.MINUTES);
  }

  CompletableFuture<Long> lengthOfReply(String path, String json) {
    AtomicLong length = new AtomicLong();
    return http.sendAsync(
            posting(path, json).build(),
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                piece -> piece.ifPresent(bytes -> length.addAndGet(bytes.length))))
        .thenApply(response -> length.get());
  }

  /** The reply's lines as they arrive. */
  Iterator<String> lines(String path, String json) {
    HttpRequest request = posting(path, json).build();
    return http.sendAsync(request, HttpResponse.BodyHandlers.ofLines()).join().body().iterator();
  }

  HttpRequest.Builder request(String path, String... headers) {
    HttpRequest.Builder request = HttpRequest.newBuilder(base.resolve(path));
    Stream.of(always, headers).filter(pairs -> pairs.length > 0).forEach(request::headers);
    return request;
  }

  /** A connection on which exactly this has been sent. */
  Socket open(String sent) throws IOException {
    Socket socket = new Socket(base.getHost(), base.getPort());
    socket.getOutputStream().write(sent.getBytes(UTF_8));
    return socket;
  }

  /** All that the server says to exactly this, until it hangs up. */
  String raw(String sent) throws IOException {
    try (Socket socket = open(sent)) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  static String rawPost(String path, String json, String... header) {
    String head =
        "POST " + path + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + json.length();
    return head
        + (header.length == 0 ? "" : "\r\n" + String.join(": ", header))
        + "\r\n\r\n"
        + json.replace('\'', '"');
  }

  private HttpRequest.Builder posting(String path, String json, String... headers) {
    return request(path, headers)
        .POST(HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')));
  }
}
