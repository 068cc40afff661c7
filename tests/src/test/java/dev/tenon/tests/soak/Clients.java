package dev.tenon.tests.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes one request of each kind, and throws unless the server does what the manual says. */
final class Clients {
  static final String TOKEN = "the-soak-asks-with-this";
  static final String APPROVER_TOKEN = "the-soak-approves-with-this";

  private static final List<String> ROUTES =
      List.of("generate", "generate/stream", "generate/full", "chat", "v1/chat/completions");
  private static final Pattern HOLD =
      Pattern.compile("\"run_id\":\"(?<run>[^\"]+)\".*\"holds\":\\[\\{\"id\":\"(?<hold>\\d+)\"");
  private static final Pattern RUN = Pattern.compile("\"id\":\"(?<run>[^\"]+)\"");
  private static final Duration BEYOND_ITS_PATIENCE = Duration.ofSeconds(45);
  private static final int WELL_INTO_THE_ANSWER = 1 << 18;

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final URI server;

  Clients(URI server) {
    this.server = server;
  }

  void visit(Trouble trouble, int number) throws IOException, InterruptedException {
    String input = trouble.input(number);
    String route = ROUTES.get(number % ROUTES.size());
    String body =
        "{\"stream\":true,\"messages\":[{\"role\":\"user\",\"content\":\"" + input + "\"}]}";
    switch (trouble) {
      case NONE, RATE_LIMIT, TOOL_EXCEPTION, TOOL_TIMEOUT ->
          expectAnswer(post(route, body, TOKEN), input);
      case MODEL_ERROR, CUT_OFF_STREAM, MODEL_TIMEOUT ->
          expect(post(route, body, TOKEN), "\"details\":\"MODEL_FAILED\"");
      case NEVER_APPROVED -> expect(post(route, body, TOKEN), "approval_required");
      case APPROVED -> approve(post(route, body, TOKEN), input);
      case CHAT -> chat(input);
      case BAD_REQUEST -> askBadly(number, body);
      case DISCONNECT -> {
        Socket socket = open(route, body, body.length());
        Soak.sleep(Duration.ofMillis(100L * (number % 15)));
        socket.close();
      }
      case STALLED_SENDER -> expect(stall(open(route, "{", body.length()), 0), "body_incomplete");
      case STALLED_READER -> {
        String reply = stall(open(route, body, body.length()), WELL_INTO_THE_ANSWER);
        expect(reply, "xxxx");
        if (reply.contains("done-" + input)) {
          throw new IllegalStateException("The server waited for a reader that had stalled");
        }
      }
    }
  }

  private void approve(String waiting, String input) throws IOException, InterruptedException {
    Matcher hold = HOLD.matcher(waiting);
    if (!hold.find()) {
      throw unexpected(waiting, "a hold");
    }
    String decision = "{\"hold\":\"" + hold.group("hold") + "\",\"by\":\"soak\"}";
    expectAnswer(
        post("v1/runs/" + hold.group("run") + "/approve", decision, APPROVER_TOKEN), input);
  }

  private void chat(String input) throws IOException, InterruptedException {
    String started = post("v1/conversations", "{\"content\":\"" + input + "\"}", TOKEN);
    Matcher run = RUN.matcher(started);
    if (!run.find()) {
      throw unexpected(started, "a run");
    }
    expectAnswer(send(request("v1/runs/" + run.group("run") + "/events", TOKEN)), input);
  }

  private void askBadly(int number, String body) throws IOException, InterruptedException {
    switch (number % 6) {
      case 0 -> expect(post("generate", "{\"input_message\":", TOKEN), "bad_request");
      case 1 -> expect(post("generate", "{\"inptu\":\"x\"}", TOKEN), "invalid_request");
      case 2 -> expect(post("nowhere/" + number, body, TOKEN), "not_found");
      case 3 -> expect(post("generate", body, "not-the-token"), "unauthorized");
      case 4 -> expect(post("v1/tools/shop__echo", "{\"text\":[]}", TOKEN), "tool_error");
      default -> {
        try (Socket socket = open("generate", "", 64 << 20)) {
          expect(rest(socket), "body_too_large");
        }
      }
    }
  }

  private String post(String route, String body, String token)
      throws IOException, InterruptedException {
    return send(request(route, token).POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  private HttpRequest.Builder request(String route, String token) {
    return HttpRequest.newBuilder(server.resolve(route))
        .header("Authorization", "Bearer " + token)
        .header("X-Tenon-Client", "the-soak-is-one-browser")
        .timeout(Duration.ofMinutes(1));
  }

  private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
    return http.send(request.build(), HttpResponse.BodyHandlers.ofString()).body();
  }

  /** Reads this much, waits until the server must have given up, and then reads what is left. */
  private static String stall(Socket socket, int bytesFirst) throws IOException {
    try (socket) {
      socket.getInputStream().skipNBytes(bytesFirst);
      Soak.sleep(BEYOND_ITS_PATIENCE);
      return rest(socket);
    }
  }

  private Socket open(String route, String sent, int announced) throws IOException {
    Socket socket = new Socket();
    socket.setReceiveBufferSize(1 << 16);
    socket.setSoTimeout(60_000);
    socket.connect(new InetSocketAddress(server.getHost(), server.getPort()));
    String head =
        "POST /%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n"
            .formatted(route, TOKEN, announced);
    socket.getOutputStream().write((head + sent).getBytes(UTF_8));
    return socket;
  }

  private static String rest(Socket socket) throws IOException {
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    try {
      socket.getInputStream().transferTo(reply);
    } catch (SocketException reset) {
      // That is one way to hang up.
    }
    return reply.toString(UTF_8);
  }

  private static void expectAnswer(String reply, String input) {
    String answer = "\":\"done-" + input + "\"";
    if (!reply.contains("\"value" + answer) && !reply.contains("\"content" + answer)) {
      throw unexpected(reply, "its own answer");
    }
  }

  private static void expect(String reply, String part) {
    if (!reply.contains(part)) {
      throw unexpected(reply, part);
    }
  }

  private static IllegalStateException unexpected(String reply, String wanted) {
    String end = reply.substring(Math.max(0, reply.length() - 500)).strip();
    return new IllegalStateException("Expected " + wanted + ", but the reply ends: " + end);
  }
}
