package dev.tenon.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;

/**
 * A loopback stand-in for a model provider, Wikipedia and Tavily. It is no model: by fixed rules it
 * calls one tool, and then repeats what came back.
 */
final class ScriptedServer extends Dispatcher implements AutoCloseable {
  private static final List<Map.Entry<String, String>> CALLS =
      List.of(
          Map.entry("transfer_to_billing", "{}"),
          Map.entry("math_agent", "{\"input\":\"6 times 7\"}"),
          Map.entry("calculator__multiply", "{\"numbers\":[6,7]}"),
          Map.entry("wikipedia_search", "{\"question\":\"Bohr\"}"),
          Map.entry("refund", "{\"order\":\"o\u202e1\"}"),
          Map.entry("greet", "{\"name\":\"Zo\u00eb\"}"));
  private static final List<String> ROUTES =
      List.of("text_formatting_pipeline", "mock_uppercase_converter", "fruit_advisor", "greet");
  private static final String PLAN =
      """
      [{"plan":"a","evidence":{"placeholder":"#E1","tool":"calculator__multiply","tool_input":{"numbers":[6,7]}}},
       {"plan":"b","evidence":{"placeholder":"#E2","tool":"internet_search__search","tool_input":{"query":"Bohr"}}},
       {"plan":"c","evidence":{"placeholder":"#E3","tool":"haystack_chitchat_agent","tool_input":{"inputs":"#E1 and #E2"}}}]""";

  final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  private final MockWebServer server = new MockWebServer();

  ScriptedServer() {
    server.setDispatcher(this);
    try {
      server.start(InetAddress.getLoopbackAddress(), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String url() {
    return "http://127.0.0.1:" + server.getPort();
  }

  @Override
  public MockResponse dispatch(RecordedRequest request) {
    String path = request.getUrl().encodedPath();
    if (path.equals("/w/api.php")) {
      return json(
          200,
          "{\"query\":{\"pages\":[{\"title\":\"Bohr\",\"fullurl\":\"u\",\"extract\":\"Born in 1885.\"}]}}");
    }
    if (path.equals("/search")) {
      return json(
          200, "{\"results\":[{\"title\":\"Bohr\",\"url\":\"u\",\"content\":\"Born in 1885.\"}]}");
    }
    JsonNode body = Json.parse(request.getBody().utf8());
    requests.add(body);
    if (Json.write(body).contains("please refuse")) {
      return json(400, "{\"error\":{\"message\":\"refused as asked\"}}");
    }
    return json(200, Json.write(path.endsWith("/responses") ? response(body) : completion(body)));
  }

  @Override
  public void close() {
    server.close();
  }

  private static JsonNode completion(JsonNode body) {
    ObjectNode reply = Json.object();
    reply.putObject("usage").put("prompt_tokens", 10).put("completion_tokens", 2);
    ObjectNode message =
        reply
            .putArray("choices")
            .addObject()
            .put("finish_reason", "stop")
            .putObject("message")
            .put("role", "assistant");
    JsonNode messages = body.path("messages");
    JsonNode last = messages.get(messages.size() - 1);
    Optional<Map.Entry<String, String>> call = callAmong(Json.write(body.path("tools")));
    if (call.isPresent() && !last.path("role").asText().equals("tool")) {
      message
          .putArray("tool_calls")
          .addObject()
          .put("id", "c1")
          .put("type", "function")
          .putObject("function")
          .put("name", call.get().getKey())
          .put("arguments", call.get().getValue());
    } else {
      String system =
          messages.at("/0/role").asText().equals("system")
              ? messages.at("/0/content").asText()
              : "";
      message.put("content", text(system, last.path("content").asText(), messages.size() > 2));
    }
    return reply;
  }

  private static String text(String system, String last, boolean hasActed) {
    if (system.contains("Action Input")) {
      Map.Entry<String, String> call = callAmong(system).orElseThrow();
      return hasActed
          ? "Final Answer: heard " + last.replace("Observation:", "").strip()
          : "Action: " + call.getKey() + "\nAction Input: " + call.getValue();
    }
    if (system.contains("\"steps\"")) {
      if (system.contains("refund")) {
        return "#E1 = refund[{\"order\":\"a\"}]\n#E2 = refund[{\"order\":\"b\"}]";
      }
      return system.contains("greet")
          ? "{\"steps\":[{\"id\":\"E1\",\"tool\":\"greet\",\"input\":{\"name\":\"Plan\"}}]}"
          : PLAN;
    }
    return ROUTES.stream().filter(system::contains).findFirst().orElse("heard " + last);
  }

  private static JsonNode response(JsonNode body) {
    ObjectNode reply = Json.object().put("status", "completed");
    ObjectNode item = reply.putArray("output").addObject();
    JsonNode result = body.path("input").findPath("output");
    if (result.isMissingNode()) {
      item.put("type", "function_call")
          .put("call_id", "c1")
          .put("name", "current_datetime")
          .put("arguments", "{}");
    } else {
      item.put("type", "message")
          .putArray("content")
          .addObject()
          .put("type", "output_text")
          .put("text", "heard " + result.asText());
    }
    return reply;
  }

  private static Optional<Map.Entry<String, String>> callAmong(String offered) {
    return CALLS.stream().filter(call -> offered.contains(call.getKey())).findFirst();
  }

  private static MockResponse json(int status, String body) {
    return new MockResponse.Builder()
        .code(status)
        .addHeader("Content-Type", "application/json")
        .body(body)
        .build();
  }
}
