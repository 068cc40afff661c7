package dev.tenon.acceptance.artifacts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.acceptance.Checkout;
import dev.tenon.acceptance.Page;
import dev.tenon.acceptance.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The command line's archive, unpacked and used in folders with spaces in their names. */
@DisabledOnOs(OS.WINDOWS)
@DisabledIfSystemProperty(
    named = "quick",
    matches = ".*",
    disabledReason = "-Dquick makes no archive")
class ArchiveTest {
  private static final String NAME = "tenon-" + Checkout.VERSION;

  private static Path home;

  @TempDir private Path folder;

  @BeforeAll
  static void unpack(@TempDir Path parent) throws IOException {
    Path programs = parent.resolve("my programs");
    Path zip = Checkout.ROOT.resolve("distribution/target/" + NAME + ".zip");
    try (FileSystem archive =
        FileSystems.newFileSystem(zip, Map.of("enablePosixFileAttributes", true))) {
      for (Path entry : Checkout.files(archive.getPath("/"), "")) {
        Path file = programs.resolve(entry.toString().substring(1));
        Files.createDirectories(file.getParent());
        Files.copy(entry, file);
        Files.setPosixFilePermissions(file, Files.getPosixFilePermissions(entry));
      }
    }
    home = programs.resolve(NAME);
  }

  @Test
  void anAgentRunsTheReadmesToolFromItsSourceOnAScriptedProvider() throws Exception {
    Files.writeString(work().resolve("Stock.java"), Page.README.block("java", "class Stock"));
    try (MockWebServer provider = new MockWebServer()) {
      provider.enqueue(
          reply(
              """
              "tool_calls":[{"id":"c1","type":"function","function":{"name":"count","arguments":"{\\"product\\":\\"lamps\\"}"}}]"""));
      provider.enqueue(reply("\"content\":\"Twelve.\""));
      provider.start(InetAddress.getLoopbackAddress(), 0);

      Shell.Result result =
          shell()
              .with("OPENAI_API_KEY", "unused")
              .with("OPENAI_BASE_URL", provider.url("/v1"))
              .run(
                  home + "/bin/tenon",
                  "run",
                  "--tools",
                  "Stock.java",
                  "--model",
                  "openai-chat:any",
                  "--input",
                  "How many \"lamps\"?");

      assertThat(result.succeeded().out()).isEqualTo("Twelve.\n");
      assertThat(provider.takeRequest().getBody().utf8()).contains("How many \\\"lamps\\\"?");
      assertThat(provider.takeRequest().getBody().utf8()).contains("\"content\":\"12\"");
    }
  }

  @Test
  void throughALinkASampleRuns() throws Exception {
    Files.createSymbolicLink(work().resolve("t"), work().relativize(home.resolve("bin/tenon")));
    String config = home + "/samples/workflow-examples/config.yml";

    Shell.Result result =
        shell().run("./t", "run", "--config_file", config, "--input", "The cat sat.");

    assertThat(result.succeeded().out()).containsIgnoringCase("words");
  }

  @Test
  void aMistakeInASourceThatUsesTheOptionalAnnotationsIsACompileError() throws Exception {
    Files.writeString(
        work().resolve("Odd.java"),
        """
        public class Odd {
          @dev.tenon.annotations.Tool("Is odd.")
          public void odd(@jakarta.validation.constraints.Min(1) int n, @org.jspecify.annotations.Nullable Thread t) {}
        }
        """);

    Shell.Result result = shell().run(home + "/bin/tenon", "tools", "--tools", "Odd.java");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("[tenon:unsupported-type]").doesNotContain("does not exist");
  }

  @Test
  void aMissingJdkIsNamed() throws Exception {
    shell().with("JAVA_HOME", "/no/jdk").run(home + "/bin/tenon").failedWith("JDK 17", "/no/jdk");
  }

  @Test
  void everySampleWithAConfigIsThereWithItsJar() {
    List<Path> configs =
        Checkout.files(Checkout.ROOT.resolve("samples"), "config.yml").stream()
            .map(Checkout.ROOT::relativize)
            .filter(config -> config.getNameCount() == 3)
            .toList();

    assertThat(configs).isNotEmpty();
    for (Path config : configs) {
      assertThat(home.resolve(config)).exists();
      assertThat(
              home.resolve(
                  "samples/tenon-sample-%s-%s.jar".formatted(config.getName(1), Checkout.VERSION)))
          .exists();
    }
  }

  @Test
  void theNoticesNameEveryJarThatIsNotTenonsAndNoOther() throws IOException {
    List<String> named =
        Pattern.compile("(?m)^  (\\S+)\\*")
            .matcher(Files.readString(home.resolve("THIRD-PARTY.txt")))
            .results()
            .map(match -> match.group(1))
            .toList();
    List<String> jars =
        Checkout.files(home, ".jar").stream()
            .map(jar -> jar.getFileName().toString())
            .filter(jar -> !jar.startsWith("tenon-"))
            .toList();

    assertThat(jars)
        .isNotEmpty()
        .filteredOn(jar -> named.stream().noneMatch(jar::startsWith))
        .isEmpty();
    assertThat(named)
        .filteredOn(start -> jars.stream().noneMatch(jar -> jar.startsWith(start)))
        .isEmpty();
    assertThat(home.resolve("LICENSE")).content().contains("Apache License");
  }

  /** It cannot be run here, so it is held to the script that can. */
  @Test
  void theWindowsLauncherHasItsLineEndsAndTheOptionsOfTheOther() throws IOException {
    String windows = Files.readString(home.resolve("bin/tenon.cmd"));
    String unix = Files.readString(home.resolve("lib/start.sh"));

    assertThat(windows).doesNotContainPattern("[^\r]\n");
    Stream.of(
            "dev.tenon.cli.Main",
            "TENON_SAMPLES",
            "TENON_COMMAND",
            "JAVA_OPTS",
            "--enable-native-access=ALL-UNNAMED",
            "-Dfile.encoding=UTF-8")
        .forEach(
            word ->
                assertThat(List.of(windows, unix)).allMatch(script -> script.contains(word), word));
  }

  private Path work() throws IOException {
    return Files.createDirectories(folder.resolve("my work"));
  }

  private Shell shell() throws IOException {
    return new Shell(work())
        .with("TENON_CACHE", folder.resolve("my cache"))
        .with("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
  }

  private static MockResponse reply(String message) {
    return new MockResponse.Builder()
        .setHeader("Content-Type", "application/json")
        .body(
            "{\"choices\":[{\"finish_reason\":\"stop\",\"message\":{\"role\":\"assistant\",%s}}]}"
                .formatted(message))
        .build();
  }
}
