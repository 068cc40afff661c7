package dev.tenon.benchmarks;

import dev.tenon.benchmarks.stub.Planning;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A {@code serve} command in a process of its own, and a client that checks its answers. */
final class WorkflowServer implements AutoCloseable {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process process;
  private final int port;

  private WorkflowServer(Process process, int port) {
    this.process = process;
    this.port = port;
  }

  static WorkflowServer start(Bench bench, List<String> serve, String modelUrl)
      throws IOException, InterruptedException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    List<String> command = new ArrayList<>(serve);
    command.addAll(
        List.of("--config_file", bench.project("benchmarks/speed/nat/config.yml").toString()));
    command.addAll(List.of("--host", "127.0.0.1", "--port", Integer.toString(port)));
    Path log = bench.file("serve.log");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().putAll(Map.of("MODEL_URL", modelUrl, "NAT_TELEMETRY_ENABLED", "false"));
    WorkflowServer server = new WorkflowServer(builder.start(), port);
    long start = System.nanoTime();
    while (!server.listens()) {
      if (!server.process.isAlive() || Report.millisSince(start) > 600_000) {
        server.close();
        throw new IOException(serve.get(0) + " did not start:\n" + Files.readString(log));
      }
      Thread.sleep(200);
    }
    return server;
  }

  /** Has the server run the plan with this seed. */
  void follow(int seed, Duration writing) {
    String body = Json.write(Json.object().put("input_message", Planning.request(seed, writing)));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/generate"))
            .header("Content-Type", "application/json")
            .timeout(Duration.ofMinutes(1))
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    String answer;
    try {
      answer = http.send(request, HttpResponse.BodyHandlers.ofString()).body();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("The server did not answer", e);
    }
    if (!answer.contains(Json.quote(Planning.plan(seed).answer()))) {
      throw new IllegalStateException("The server answered " + answer);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private boolean listens() {
    try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return probe.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }
}
