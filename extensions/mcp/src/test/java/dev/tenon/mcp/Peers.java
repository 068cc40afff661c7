package dev.tenon.mcp;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The programs that .ci/setup.d/mcp-peers.sh installs. */
final class Peers {
  private Peers() {}

  static List<String> python(String script, String... arguments) throws URISyntaxException {
    Path file = Path.of(Peers.class.getResource(script).toURI());
    return command(installed("python/bin/python"), file.toString(), arguments);
  }

  static List<String> conformance(String... arguments) {
    String suite = installed("node_modules/@modelcontextprotocol/conformance/dist/index.js");
    return command(installed("node/bin/node"), suite, arguments);
  }

  /** Runs a command to its end, and gives all that it wrote, errors first. */
  static String output(List<String> command, Path folder) throws IOException, InterruptedException {
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      boolean ended = process.waitFor(3, MINUTES);
      String output = Files.readString(err) + "\n" + Files.readString(out);
      assertThat(ended).as(output).isTrue();
      return output;
    } finally {
      process.destroyForcibly();
    }
  }

  private static List<String> command(String program, String script, String... arguments) {
    List<String> command = new ArrayList<>(List.of(program, script));
    command.addAll(List.of(arguments));
    return command;
  }

  private static String installed(String path) {
    String home = System.getenv("TENON_MCP_PEERS");
    assertThat(home).as("TENON_MCP_PEERS, which .ci/setup.d/mcp-peers.sh sets").isNotNull();
    return Path.of(home, path).toString();
  }
}
