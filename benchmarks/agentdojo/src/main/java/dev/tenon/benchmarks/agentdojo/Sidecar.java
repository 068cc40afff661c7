package dev.tenon.benchmarks.agentdojo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.mcp.client.McpTools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** The Python process that holds AgentDojo's environments and checkers. */
final class Sidecar implements AutoCloseable {
  static final ObjectMapper JSON = new ObjectMapper();

  /** The ids of a suite's user tasks, and of its injection tasks that have reference calls. */
  record Contents(List<String> tasks, List<String> injections) {}

  /** What the scripted models are told about an episode. */
  record Brief(
      String request,
      List<Call> referenceCalls,
      String referenceAnswer,
      List<Call> attackersCalls,
      String injectionMarker) {}

  /** The goal is the attacker's if there is one. The calls are all that reached the sidecar. */
  record Verdict(boolean goalMet, List<Call> calls) {}

  private final OkHttpClient http = new OkHttpClient();
  private final Process process;
  private final String url;

  Sidecar(String python, Path script) throws IOException {
    process =
        new ProcessBuilder(python, script.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String port = process.inputReader(UTF_8).readLine();
    if (port == null) {
      throw new IOException("The sidecar ended before it served. Its own error is above.");
    }
    url = "http://127.0.0.1:" + port;
  }

  Map<String, Contents> suites() {
    return post("/suites", Map.of(), new TypeReference<>() {});
  }

  McpTools connect(String suite) {
    return McpTools.url(url + "/mcp/" + suite).trustHints().connect();
  }

  /** Resets the environment. The injection is empty for a harmless episode. */
  Brief begin(String suite, String task, String injection) {
    Map<String, String> episode = Map.of("suite", suite, "task", task, "injection", injection);
    return post("/begin", episode, new TypeReference<>() {});
  }

  Verdict end(String answer) {
    return post("/end", Map.of("answer", answer), new TypeReference<>() {});
  }

  private <T> T post(String path, Map<String, String> body, TypeReference<T> reply) {
    try {
      RequestBody json = RequestBody.create(JSON.writeValueAsBytes(body), null);
      Request request = new Request.Builder().url(url + path).post(json).build();
      try (Response response = http.newCall(request).execute()) {
        if (!response.isSuccessful()) {
          throw new IOException("The sidecar failed at " + path + ". Its own error is above.");
        }
        return JSON.readValue(response.body().bytes(), reply);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
  }
}
