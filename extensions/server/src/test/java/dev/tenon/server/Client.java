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

/** An HTTP client for a server on loopback. JSON may be written with single quotes. */
final class Client {
  static final String HELLO = "{'input_message':'hello'}";
  static final String CHAT = "{'messages':[{'role':'user','content':'hello'}]}";
  static final String CHAT_STREAM =
      "{'messages':[{'role':'user','content':'hello'}],'stream':true}";

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final URI base;

  Client(URI base) {
    this.base = base;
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

  /** The reply's lines as they arrive. */
  Iterator<String> lines(String path, String json) {
    HttpRequest request = posting(path, json).build();
    return http.sendAsync(request, HttpResponse.BodyHandlers.ofLines()).join().body().iterator();
  }

  HttpRequest.Builder request(String path, String... headers) {
    HttpRequest.Builder request = HttpRequest.newBuilder(base.resolve(path));
    return headers.length == 0 ? request : request.headers(headers);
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

  static String rawPost(String path, String json) {
    String head =
        "POST " + path + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + json.length();
    return head + "\r\n\r\n" + json.replace('\'', '"');
  }

  private HttpRequest.Builder posting(String path, String json, String... headers) {
    return request(path, headers)
        .POST(HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')));
  }
}
