package dev.tenon.tests.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Threads;
import dev.tenon.local.LocalModel;
import dev.tenon.provider.ModelBuilder;
import dev.tenon.provider.Models;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real llama-server on a loopback port, with a very small model and one thread. */
final class LlamaServer implements AutoCloseable {
  private static final String KEY = "llama-test-key";
  private static final Pattern LISTENING = Pattern.compile("server is listening on (http://\\S+)");

  private final Process process;
  private final CompletableFuture<String> url = new CompletableFuture<>();

  LlamaServer() throws IOException, URISyntaxException {
    String program = System.getenv("TENON_LLAMA_SERVER");
    assertThat(program)
        .as("TENON_LLAMA_SERVER, which .ci/setup.d/llama-server.sh sets")
        .isNotNull();
    Path model = LocalModel.builder().name("HuggingFaceTB/SmolLM2-135M-Instruct").build().file();
    Path template = Path.of(LlamaServer.class.getResource("chatml-with-tools.jinja").toURI());
    List<String> command =
        new ArrayList<>(
            List.of(
                program,
                "-m",
                model.toString(),
                "--chat-template-file",
                template.toString(),
                "--api-key",
                KEY));
    Collections.addAll(
        command, "--host 127.0.0.1 --port 0 --offline --no-ui -t 1 -np 1 -c 2048".split(" "));
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    Threads.workers().execute(this::readLog);
  }

  ModelBuilder model() {
    return Models.builder("llama-server:smol")
        .baseUrl(url.join())
        .apiKey(KEY)
        .temperature(0)
        .seed(1)
        .maxOutputTokens(120);
  }

  private void readLog() {
    StringBuilder start = new StringBuilder();
    try (BufferedReader log = process.inputReader(UTF_8)) {
      for (String line = log.readLine(); line != null; line = log.readLine()) {
        Matcher listening = LISTENING.matcher(line);
        if (listening.find()) {
          url.complete(listening.group(1));
          log.transferTo(Writer.nullWriter());
        }
        start.append(line).append('\n');
      }
    } catch (IOException e) {
      start.append(e);
    }
    url.completeExceptionally(new AssertionError("llama-server did not start:\n" + start));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
