package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.check;
import static dev.tenon.tests.fuzz.Checks.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.mcp.client.McpTools;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Asker;
import dev.tenon.tool.Media;
import dev.tenon.tool.Progress;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;

/**
 * The input is what an MCP server on loopback says during a call, a message to a line, with a
 * session and without. If it has a name, it is also a tool in the server's list.
 */
public final class McpReplies {
  private static final AtomicReference<String> DURING_A_CALL = new AtomicReference<>("");
  private static final List<McpTools> CLIENTS = new ArrayList<>();
  private static final MockWebServer SERVER = new MockWebServer();
  private static volatile String listed = "";

  private McpReplies() {}

  public static void fuzzerTestOneInput(byte[] input) throws Exception {
    if (CLIENTS.isEmpty()) {
      start();
    }
    String text = new String(input, UTF_8);
    listed = json(text).has("name") ? "," + json(text) : "";
    for (McpTools client : CLIENTS) {
      Toolset tools = client.toolset();
      for (ToolSpec spec : tools.specs()) {
        check(json(spec.inputSchema()).isObject(), "a tool has a schema", spec.inputSchema());
      }
      DURING_A_CALL.set(text);
      if (tools.spec("t").isPresent()) {
        call(tools);
      }
    }
    while (SERVER.takeRequest(0, TimeUnit.SECONDS) != null) {
      // It would keep them all.
    }
  }

  public static void fuzzerTearDown() {
    CLIENTS.forEach(McpTools::close);
    SERVER.close();
  }

  private static void call(Toolset tools) {
    List<Progress> reports = new CopyOnWriteArrayList<>();
    Asker user =
        question -> {
          try {
            return question.check(Answer.of("{}"));
          } catch (IllegalArgumentException needsMore) {
            return Answer.declined("");
          }
        };
    ToolResult result =
        tools.call("t", "{}", ToolContext.of(Asker.class, user).withProgress(reports::add));
    Throwable cause = result.cause().orElse(null);
    check(
        cause == null || cause.getClass().getSimpleName().equals("Fault") || !result.ran(),
        "an error is one that the client foresaw",
        cause);
    check(!result.text().contains("did not end within"), "a call ends with its stream", result);
    check(!json(result.json()).isMissingNode(), "a result is JSON", result.json());
    for (Media file : result.media()) {
      check(result.text().contains(file.reference()), "each file is named", result);
    }
    for (Progress report : reports) {
      check(
          report.toString().chars().noneMatch(Character::isISOControl),
          "a report is plain",
          report);
    }
  }

  private static void start() throws IOException {
    SERVER.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            return replyTo(json(request.getBody() == null ? "" : request.getBody().utf8()));
          }
        });
    SERVER.start(InetAddress.getLoopbackAddress(), 0);
    for (String revision : List.of("2025-11-25", "2026-07-28")) {
      CLIENTS.add(
          McpTools.url(SERVER.url("/mcp").toString())
              .revision(revision)
              .callTimeout(Duration.ofSeconds(8))
              .connect());
    }
  }

  private static MockResponse replyTo(JsonNode request) {
    String can = ",\"capabilities\":{\"tools\":{\"listChanged\":true}}}";
    String method = request.path("method").asText();
    String result =
        switch (method) {
          case "initialize" -> "{\"protocolVersion\":\"2025-11-25\"" + can;
          case "server/discover" -> "{\"supportedVersions\":[\"2026-07-28\"]" + can;
          case "tools/list" -> "{\"tools\":[{\"name\":\"t\",\"inputSchema\":{}}" + listed + "]}";
          case "tools/call" -> "{\"content\":[]}";
          default -> "";
        };
    if (result.isEmpty()) {
      return new MockResponse.Builder().code(202).build();
    }
    String first = method.equals("tools/call") ? DURING_A_CALL.getAndSet("") : "";
    String stream =
        (first + "\n{\"jsonrpc\":\"2.0\",\"id\":$ID,\"result\":" + result + "}")
            .replace("$ID", request.path("id").toString())
            .replace("$TOKEN", request.at("/params/_meta/progressToken").toString())
            .lines()
            .filter(line -> !line.isEmpty())
            .map(line -> "event: message\ndata: " + line + "\n\n")
            .collect(joining());
    // Closed, since a reply in two packets would wait 40 ms for an acknowledgement.
    return new MockResponse.Builder()
        .setHeader("Connection", "close")
        .onResponseEnd(SocketEffect.ShutdownConnection.INSTANCE)
        .setHeader("Content-Type", "text/event-stream")
        .body(stream)
        .build();
  }
}
