package dev.tenon.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.mcp.client.McpTools;
import dev.tenon.mcp.client.McpToolsBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;

/** A server whose list and replies a test writes out. */
final class ScriptedMcpServer implements AutoCloseable {
  final List<JsonNode> calls = new CopyOnWriteArrayList<>();
  final BlockingQueue<JsonNode> cancellations = new LinkedBlockingQueue<>();
  volatile Function<String, String> pages = cursor -> "{\"tools\":[{\"name\":\"t\"}]}";
  volatile Function<JsonNode, MockResponse> onCall = request -> result(request, "{}");
  volatile boolean hasSessions = true;
  volatile boolean listChanges;
  private final MockWebServer web = new MockWebServer();

  ScriptedMcpServer() throws IOException {
    web.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            return answer(Json.parse(request.getBody().utf8()));
          }
        });
    web.start(InetAddress.getLoopbackAddress(), 0);
  }

  McpToolsBuilder client() {
    return McpTools.url(web.url("/mcp").toString());
  }

  void lists(String... tools) {
    pages = cursor -> "{\"tools\":[" + String.join(",", tools) + "]}";
  }

  void replies(String result) {
    onCall = request -> result(request, result);
  }

  static MockResponse result(JsonNode request, String result) {
    return reply(request, 200, "\"result\":" + result);
  }

  static MockResponse reply(JsonNode request, int status, String outcome) {
    return new MockResponse.Builder()
        .code(status)
        .setHeader("Content-Type", "application/json")
        .body("{\"jsonrpc\":\"2.0\",\"id\":" + request.get("id") + "," + outcome + "}")
        .build();
  }

  private MockResponse answer(JsonNode request) {
    String method = request.get("method").asText();
    if (method.equals("tools/call")) {
      calls.add(request);
    } else if (method.equals("notifications/cancelled")) {
      cancellations.add(request.at("/params/requestId"));
    }
    String can = ",\"capabilities\":{\"tools\":{\"listChanged\":" + listChanges + "}}}";
    return switch (method) {
      case "initialize" ->
          hasSessions
              ? result(request, "{\"protocolVersion\":\"2025-06-18\"" + can)
              : reply(request, 400, "\"error\":{\"code\":-32022,\"message\":\"No.\"}");
      case "server/discover" -> result(request, "{\"supportedVersions\":[\"2026-07-28\"]" + can);
      case "tools/list" ->
          result(request, pages.apply(request.at("/params/cursor").asText("first")));
      case "tools/call" -> onCall.apply(request);
      default -> new MockResponse.Builder().code(202).build();
    };
  }

  @Override
  public void close() {
    web.close();
  }
}
