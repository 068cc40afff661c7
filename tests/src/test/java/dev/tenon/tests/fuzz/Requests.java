package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.check;
import static dev.tenon.tests.fuzz.Checks.json;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import dev.tenon.mcp.server.McpToolServer;
import dev.tenon.server.AgentServer;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The input is a request to a server on loopback: a method and a path, any headers, an empty line
 * and a body. "$REFUND" and "$BOOK" stand for runs that wait for an approval and for an answer,
 * "$CHAT" for a conversation, and "$SESSION" for a session of the MCP server, which gets the path
 * /mcp.
 */
public final class Requests {
  private static final int MOST_WAITING = 100;
  private static final Counter COUNTER = new Counter();
  private static final JournalStore STORE = JournalStore.inMemory();
  private static final AgentServer AGENT =
      AgentServer.builder(COUNTER.agent()).tools(COUNTER.tools()).journals(STORE).port(0).start();
  private static final McpToolServer MCP =
      McpToolServer.builder().tools(COUNTER.tools()).port(0).startHttp();
  static final String MCP_HEAD =
      "POST /mcp\nAccept: application/json, text/event-stream\nContent-Type: application/json\n";

  private Requests() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    deleteOldWaitingRuns();
    String request = filledIn(new String(input, ISO_8859_1));
    int refunds = COUNTER.refunds.get();

    String reply = send(request);

    check(reply.matches("(?s)HTTP/1\\.1 (?:[1-4]\\d\\d|501|505) .*"), "no input is a 500", reply);
    check(
        !reply.contains("internal_error") || request.contains("internal_error"),
        "no stream breaks",
        reply);
    check(!reply.contains("java.") || request.contains("java."), "no reply names a class", reply);
    check(
        COUNTER.refunds.get() == refunds || request.contains("/v1/runs/"),
        "only a decision approves",
        reply);
    if (reply.startsWith("HTTP/1.1 4")
        && !isForMcp(request)
        && !request.strip().startsWith("HEAD")) {
      String body = reply.substring(reply.indexOf("\r\n\r\n") + 4);
      check(json(body).path("message").isTextual(), "a refusal says why", reply);
    }
  }

  public static void fuzzerTearDown() {
    AGENT.close();
    MCP.close();
  }

  /** The store drops no run that waits, so those of earlier inputs would fill it. */
  private static void deleteOldWaitingRuns() {
    List<String> oldestFirst = STORE.list(RunState.WAITING);
    oldestFirst.subList(0, Math.max(0, oldestFirst.size() - MOST_WAITING)).forEach(STORE::delete);
  }

  private static String filledIn(String request) throws IOException {
    String filled = request.replace("$META", McpRequests.META).replace("$MCP\n", MCP_HEAD);
    if (filled.contains("$REFUND")) {
      filled = filled.replace("$REFUND", waitingRun("refund"));
    }
    if (filled.contains("$BOOK")) {
      filled = filled.replace("$BOOK", waitingRun("book"));
    }
    if (filled.contains("$CHAT")) {
      String begin =
          "POST /v1/conversations\nX-Tenon-Client: 0123456789abcdef\n\n{\"content\":\"hi\"}";
      filled = filled.replace("$CHAT", find("\"conversation\":\"([\\w-]+)", begin));
    }
    if (filled.contains("$SESSION")) {
      // With no elicitation, since nobody would answer.
      String greeting = McpRequests.INITIALIZE.replace("\"elicitation\":{}", "");
      filled =
          filled.replace("$SESSION", find("Mcp-Session-Id: (\\S+)", MCP_HEAD + "\n" + greeting));
    }
    return filled;
  }

  private static String waitingRun(String tool) throws IOException {
    return find(
        "/v1/runs/([\\w-]+)",
        "POST /generate\nContent-Type: application/json\n\n{\"input_message\":\"" + tool + "\"}");
  }

  private static String find(String pattern, String request) throws IOException {
    String reply = send(request);
    Matcher found = Pattern.compile(pattern).matcher(reply);
    check(found.find(), "the server still works", reply);
    return found.group(1);
  }

  private static boolean isForMcp(String request) {
    return request.matches("(?s)\\w+ /mcp.*");
  }

  private static String send(String request) throws IOException {
    URI server = isForMcp(request) ? MCP.uri() : AGENT.uri();
    String[] parts = request.split("\n\n", 2);
    String[] head = parts[0].strip().split("\n", 2);
    String body = parts.length == 2 ? parts[1] : "";
    String headers = head.length == 2 ? head[1].replace("\n", "\r\n") + "\r\n" : "";
    String whole =
        "%s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: %d\r\n%s\r\n%s"
            .formatted(head[0], body.length(), headers, body);
    try (Socket socket = new Socket(server.getHost(), server.getPort())) {
      socket.setSoTimeout(9000);
      socket.getOutputStream().write(whole.getBytes(ISO_8859_1));
      return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }
  }
}
