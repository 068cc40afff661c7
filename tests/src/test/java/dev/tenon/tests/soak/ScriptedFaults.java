package dev.tenon.tests.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A scripted model behind Chat Completions on loopback. It routes, calls one tool, and then answers
 * or fails as the input says.
 */
final class ScriptedFaults implements AutoCloseable {
  private static final Pattern INPUT = Pattern.compile("soak-([A-Z_]+)-(\\d+)");
  private static final Duration BEYOND_THE_TIMEOUT = Duration.ofSeconds(8);

  private final HttpServer server;
  private final Set<String> limitedOnce = ConcurrentHashMap.newKeySet();

  ScriptedFaults(Executor threads) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    boolean streams = request.contains("\"stream\":true");
    Matcher input = INPUT.matcher(request);
    if (!input.find()) {
      send(exchange, 400, "{\"error\":{\"message\":\"not the soak's input\"}}");
      return;
    }
    Trouble trouble = Trouble.valueOf(input.group(1));
    String tool = "shop__" + trouble.tool;
    boolean offersTools = request.contains("\"tools\":[");
    if (request.contains("Calls tools in turn.")) {
      boolean plans = Integer.parseInt(input.group(2)) % 2 == 0;
      reply(exchange, streams, text(plans ? "planning" : "acting"));
    } else if (offersTools && !request.contains("\"role\":\"tool\"")) {
      reply(exchange, streams, call(tool, input.group()));
    } else if (!offersTools && !request.contains("#E1 = " + tool)) {
      reply(exchange, streams, text("#E1 = " + tool + "[" + input.group() + "]"));
    } else {
      String answer = (offersTools ? "Final Answer: " : "") + "done-" + input.group();
      answer(exchange, streams, trouble, answer);
    }
  }

  private void answer(HttpExchange exchange, boolean streams, Trouble trouble, String answer)
      throws IOException {
    if (trouble == Trouble.MODEL_ERROR) {
      send(exchange, 500, "{\"error\":{\"message\":\"scripted outage\"}}");
    } else if (trouble == Trouble.RATE_LIMIT && limitedOnce.add(answer)) {
      exchange.getResponseHeaders().add("Retry-After", "1");
      send(exchange, 429, "{\"error\":{\"message\":\"scripted rate limit\"}}");
    } else if (trouble == Trouble.CUT_OFF_STREAM) {
      String piece = chunk(text("Final Answer: half"), "null");
      exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(piece.getBytes(UTF_8));
      exchange.getResponseBody().flush();
      throw new IOException("The server drops the connection of a handler that throws");
    } else {
      if (trouble == Trouble.MODEL_TIMEOUT || trouble == Trouble.DISCONNECT) {
        Soak.sleep(BEYOND_THE_TIMEOUT);
      }
      reply(exchange, streams, text(answer));
    }
  }

  private static String text(String content) {
    return "{\"role\":\"assistant\",\"content\":\"" + content + "\"}";
  }

  private static String call(String tool, String input) {
    return """
        {"role":"assistant","tool_calls":[{"index":0,"id":"c1","type":"function",\
        "function":{"name":"%s","arguments":"{\\"text\\":\\"%s\\"}"}}]}"""
        .formatted(tool, input);
  }

  private static String chunk(String delta, String finish) {
    return "data: {\"choices\":[{\"delta\":" + delta + ",\"finish_reason\":" + finish + "}]}\n\n";
  }

  private static void reply(HttpExchange exchange, boolean streams, String message)
      throws IOException {
    exchange
        .getResponseHeaders()
        .add("Content-Type", streams ? "text/event-stream" : "application/json");
    send(
        exchange,
        200,
        streams
            ? chunk(message, "null") + chunk("{}", "\"stop\"") + "data: [DONE]\n\n"
            : "{\"choices\":[{\"message\":" + message + ",\"finish_reason\":\"stop\"}]}");
  }

  private static void send(HttpExchange exchange, int status, String body) throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.sendResponseHeaders(status, bytes.length);
    exchange.getResponseBody().write(bytes);
    exchange.close();
  }
}
