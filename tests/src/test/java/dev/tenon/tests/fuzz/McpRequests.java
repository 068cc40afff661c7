package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.check;
import static dev.tenon.tests.fuzz.Checks.json;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.mcp.server.McpServerBuilder;
import dev.tenon.mcp.server.McpToolServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;

/** The input is what a client writes to an MCP server over stdio, with a session and without. */
public final class McpRequests {
  static final String INITIALIZE =
      """
      {"jsonrpc":"2.0","id":"i","method":"initialize","params":{"protocolVersion":"2025-11-25",\
      "capabilities":{"elicitation":{}},"clientInfo":{"name":"f","version":"1"}}}""";
  static final String INITIALIZED =
      "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}";

  /** What "$META" stands for in an input, which would have no room for it. */
  static final String META =
      """
      "io.modelcontextprotocol/protocolVersion":"2026-07-28",\
      "io.modelcontextprotocol/clientCapabilities":{"elicitation":{}}""";

  private static final Counter COUNTER = new Counter();
  private static final McpServerBuilder SERVER =
      McpToolServer.builder().tools(COUNTER.tools()).agent(COUNTER.agent());

  private McpRequests() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String sent = new String(input, ISO_8859_1).replace("$META", META) + "\n";
    serve(sent);
    List<JsonNode> said =
        serve(
            String.join(
                "\n",
                INITIALIZE,
                INITIALIZED,
                sent,
                "{\"jsonrpc\":\"2.0\",\"id\":\"last\",\"method\":\"ping\"}"));
    check(isAnswered(json("\"last\""), said), "the server goes on", said);
    boolean waits = sent.contains("cancelled") || said.stream().anyMatch(it -> it.has("method"));
    for (String line : sent.split("\n", -1)) {
      JsonNode request = line.chars().allMatch(c -> c < 128) ? json(line) : json("");
      if (!waits && request.path("method").isTextual() && request.path("id").isInt()) {
        JsonNode id = request.get("id");
        check(
            isAnswered(id, said) || isAnswered(json("null"), said), "a request gets a reply", said);
      }
    }
  }

  private static List<JsonNode> serve(String lines) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int refunds = COUNTER.refunds.get();
    SERVER.serve(new ByteArrayInputStream(lines.getBytes(ISO_8859_1)), out);
    String text = out.toString(UTF_8);
    check(
        COUNTER.refunds.get() == refunds || lines.contains("accept"), "only a yes approves", text);
    check(!text.contains("The server failed"), "no input is the server's fault", text);
    check(!text.contains("java.") || lines.contains("java."), "no reply names a class", text);
    List<JsonNode> said = text.lines().map(Checks::json).toList();
    for (JsonNode message : said) {
      check(message.path("jsonrpc").asText().equals("2.0"), "each line is a message", text);
    }
    return said;
  }

  private static boolean isAnswered(JsonNode id, List<JsonNode> said) {
    return said.stream()
        .anyMatch(
            it ->
                !it.has("method") && id.equals(it.hasNonNull("id") ? it.get("id") : json("null")));
  }
}
