package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServeCommandTest extends CommandFixture {
  private static final String TOKEN = "0123456789abcdef";
  private static final String CONFIG =
      """
      general:
        front_end: {_type: fastapi, port: 1, root_path: /desk, workers: 4, cors: {allow_origins: ["*"]}}
      functions: {sum: {_type: calculate}}
      workflow: {_type: sequential_executor, tool_list: [sum]}
      """;

  @BeforeEach
  void writeConfig() throws IOException {
    write("config.yml", CONFIG);
  }

  @Test
  void itServesAsFlagsAndFileSayAndEvalCanScoreIt() throws Exception {
    environment.put("TENON_TOKEN", TOKEN);
    PipedInputStream printed = new PipedInputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(new PipedOutputStream(printed), true, UTF_8);
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            out,
            new PrintStream(err, true, UTF_8),
            environment::get,
            folder,
            false);
    Thread serving =
        new Thread(
            () -> {
              try (out) {
                Main.run(
                    terminal, "serve", "--config_file=config.yml", "--port=0", "--reload", "true");
              }
            });
    serving.start();
    try {
      String line = new BufferedReader(new InputStreamReader(printed, UTF_8)).readLine();
      assertThat(line).as(err.toString(UTF_8)).startsWith("Listening on http://localhost:");
      assertThat(err.toString(UTF_8))
          .contains(
              "--reload is not supported", "front_end.workers is not supported", "* is left out");
      write("d.csv", "question,answer\n6*7,42\n1+1,3\n");
      String[] eval = {
        "eval",
        "--config_file=config.yml",
        "--dataset=d.csv",
        "--endpoint",
        line.split(" ", -1)[2] + "desk"
      };

      Result locked = tenon(eval);
      assertThat(locked.out()).contains("The endpoint answered 401");
      assertThat(locked.status()).isOne();
      environment.put("TENON_ENDPOINT_TOKEN", TOKEN);
      assertThat(tenon(eval).out()).contains("| exact_match | 0.5000 ");
    } finally {
      serving.interrupt();
      serving.join();
    }
  }

  @Test
  void anAddressBeyondLoopbackIsRefusedWithoutAToken() {
    assertRefused(
        tenon("serve", "--config_file=config.yml", "--host=0.0.0.0", "--port=0"),
        "TENON_TOKEN",
        "--allow_no_token");
  }

  @Test
  void aBadSettingIsRefused() {
    assertRefused(tenon("serve", "--config_file=config.yml", "--port=70000"), "65535");
    environment.put("TENON_TOKEN", "");
    assertRefused(tenon("serve", "--config_file=config.yml", "--port=0"), "TENON_TOKEN: ", "16");
  }
}
