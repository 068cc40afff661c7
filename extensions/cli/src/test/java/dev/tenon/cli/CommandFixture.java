package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in this process, in a folder of their own and with no real environment. */
abstract class CommandFixture {
  static final String GREETER =
      """
      import dev.tenon.annotations.Tool;

      public class Greeter {
        /**
         * Greets.
         *
         * @param name who
         */
        @Tool(readOnly = true)
        public String greet(String name) {
          System.out.println("noise");
          return "\u00a1Hola, " + name + "!";
        }
      }
      """;

  // One for all tests, so that the same sources are compiled once.
  private static final Path CACHE = Path.of("target", "test-cache").toAbsolutePath();

  final Map<String, String> environment = new HashMap<>(Map.of("TENON_CACHE", CACHE.toString()));
  @TempDir Path folder;
  String input = "";

  record Result(int status, String out, String err) {}

  Result tenon(String... arguments) {
    return tenon(new ByteArrayInputStream(input.getBytes(UTF_8)), false, arguments);
  }

  Result tenon(InputStream in, boolean interactive, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            in,
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            environment::get,
            folder,
            interactive);
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try {
      TerminalLog.sendTo(terminal);
      return new Result(Main.run(terminal, arguments), out.toString(UTF_8), err.toString(UTF_8));
    } finally {
      Thread.currentThread().setContextClassLoader(loader);
    }
  }

  /** In a JVM of its own, with standard error among the output. */
  Result tenonApart(List<String> jvmOptions, String... arguments)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(jvmOptions);
    words.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
    words.add(Main.class.getName());
    words.addAll(List.of(arguments));
    ProcessBuilder command = new ProcessBuilder(words);
    command.environment().keySet().removeIf(name -> name.startsWith("OTEL_"));
    command.environment().putAll(environment);
    Process process = command.directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), output, "");
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  static void assertRefused(Result result, String... words) {
    assertThat(result.err()).contains("error: ").contains(words).doesNotContain("\tat ");
    assertThat(result.out()).isEmpty();
    assertThat(result.status()).isEqualTo(2);
  }
}
