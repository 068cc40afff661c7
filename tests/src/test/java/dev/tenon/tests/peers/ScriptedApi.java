package dev.tenon.tests.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolCall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A loopback server that plays a scripted model to the peers' real clients. */
final class ScriptedApi implements AutoCloseable {
  enum Ending {
    WHOLE,
    CUT_OFF,
    FILTERED,
    MALFORMED
  }

  record Turn(String text, List<ToolCall> calls, Ending ending) {
    /** Single quotes stand for double ones. */
    static Turn says(String text) {
      return new Turn(text.replace('\'', '"'), List.of(), Ending.WHOLE);
    }

    /** Calls, each written as its tool's name, a space and its arguments. */
    static Turn calls(String... calls) {
      List<ToolCall> made = new ArrayList<>();
      for (String call : calls) {
        String[] parts = call.replace('\'', '"').split(" ", 2);
        made.add(ToolCall.of("call_" + made.size(), parts[0], parts[1]));
      }
      return new Turn("", made, Ending.WHOLE);
    }

    Turn ending(Ending other) {
      return new Turn(text, calls, other);
    }
  }

  private interface Step {
    void play(HttpExchange exchange, boolean streaming) throws IOException, InterruptedException;
  }

  final Api api;
  final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  final CountDownLatch stalled = new CountDownLatch(1);
  final CountDownLatch hungUpOn = new CountDownLatch(1);
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Queue<Step> script = new ConcurrentLinkedQueue<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  ScriptedApi(Api api) {
    this.api = api;
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::answer);
    server.setExecutor(threads);
    server.start();
  }

  String url() {
    return "http://localhost:" + server.getAddress().getPort();
  }

  /** The reply to the nth request is signed {@code signed-n}, counting from 1. */
  void plays(Turn... turns) {
    for (Turn turn : turns) {
      script.add(
          (exchange, streaming) -> {
            String signature = "signed-" + requests.size();
            start(exchange, 200, streaming);
            write(
                exchange,
                streaming
                    ? String.join("", api.events(turn, signature))
                    : Json.write(api.whole(turn, signature)));
          });
    }
  }

  /** A Chat Completions stream with one piece of a call in each chunk, in single quotes. */
  void streamsPieces(List<String> pieces) {
    String chunk =
        "data: {'id':'r','created':1,'model':'m','object':'chat.completion.chunk','choices':[{'index':0,%s}]}\n\n";
    StringBuilder events = new StringBuilder();
    pieces.forEach(
        piece ->
            events.append(
                chunk.formatted(
                    "'finish_reason':null,'delta':{'role':'assistant','tool_calls':["
                        + piece
                        + "]}")));
    events
        .append(chunk.formatted("'finish_reason':'tool_calls','delta':{}"))
        .append("data: [DONE]\n\n");
    script.add(
        (exchange, streaming) -> {
          start(exchange, 200, true);
          write(exchange, events.toString().replace('\'', '"').replace("`", "\\\""));
        });
  }

  /** A whole body, in single quotes. */
  void sends(String json) {
    script.add(
        (exchange, streaming) -> {
          start(exchange, 200, false);
          write(exchange, json.replace('\'', '"'));
        });
  }

  void fails(int status, String code, String message) {
    JsonNode error = Json.object().put("type", code).put("code", code).put("message", message);
    script.add(
        (exchange, streaming) -> {
          start(exchange, status, false);
          write(exchange, Json.write(Json.object().put("type", "error").set("error", error)));
        });
  }

  /** A response that ends, in good order, in the middle of its reply. */
  void breaksOff() {
    script.add((exchange, streaming) -> writeUpTo("half ", exchange, streaming));
  }

  /** A reply that never ends. A stream repeats its last word until the client hangs up. */
  void stalls() {
    script.add(
        (exchange, streaming) -> {
          String last = streaming ? writeUpTo("half ", exchange, true) : "";
          stalled.countDown();
          try {
            while (!closed.await(20, TimeUnit.MILLISECONDS)) {
              if (streaming) {
                write(exchange, last);
              }
            }
          } catch (IOException e) {
            hungUpOn.countDown();
          }
        });
  }

  /** The results of calls that the last request holds, in OpenAI's form. */
  List<String> toolResults() {
    return requests
        .get(requests.size() - 1)
        .path("messages")
        .valueStream()
        .filter(message -> message.path("role").asText().equals("tool"))
        .map(message -> message.path("content").asText())
        .toList();
  }

  @Override
  public void close() {
    closed.countDown();
    server.stop(0);
    threads.shutdown();
  }

  private String writeUpTo(String word, HttpExchange exchange, boolean streaming)
      throws IOException {
    Turn turn = Turn.says("The half that comes");
    start(exchange, 200, streaming);
    if (!streaming) {
      String whole = Json.write(api.whole(turn, "signed"));
      write(exchange, whole.substring(0, whole.indexOf(word)));
      return "";
    }
    for (String event : api.events(turn, "signed")) {
      write(exchange, event);
      if (event.contains(word)) {
        return event;
      }
    }
    throw new AssertionError("No event has " + word);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      JsonNode body = Json.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      requests.add(body);
      if (script.isEmpty()) {
        fails(404, "script", "The script has ended");
      }
      script.remove().play(exchange, body.path("stream").asBoolean());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void start(HttpExchange exchange, int status, boolean streaming)
      throws IOException {
    String type = streaming ? "text/event-stream" : "application/json";
    exchange.getResponseHeaders().add("Content-Type", type);
    exchange.getResponseHeaders().add("Connection", "close");
    exchange.sendResponseHeaders(status, 0);
  }

  private static void write(HttpExchange exchange, String text) throws IOException {
    exchange.getResponseBody().write(text.getBytes(UTF_8));
    exchange.getResponseBody().flush();
  }
}
