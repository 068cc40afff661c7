package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Runs the real script in a small project, with a stand-in for Maven that counts its builds. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest extends CommandFixture {
  private static final String MAVEN =
      """
      #!/bin/sh
      echo "$*" >> ../builds
      echo "maven's chatter"
      cat > /dev/null
      if [ -e ../fail ]; then exit 1; fi
      if [ -p ../gate ]; then cat ../gate; fi
      for module in extensions/cli samples/one; do
        mkdir -p $module/target/for-launcher && : > $module/target/for-launcher/tenon-x.jar
      done
      """;

  private Path project;

  @BeforeEach
  void layOutAProject() throws IOException {
    project = Files.createDirectory(folder.resolve("my project"));
    for (String file : List.of("tenon", "distribution/src/archive/lib/start.sh")) {
      Files.createDirectories(project.resolve(file).getParent());
      Files.copy(
          Path.of(System.getProperty("tenon.root"), file),
          project.resolve(file),
          StandardCopyOption.COPY_ATTRIBUTES);
    }
    for (String file :
        List.of(
            "pom.xml",
            "extensions/cli/src/main/A.java",
            "samples/one/pom.xml",
            "samples/one/config.yml",
            "samples/two/pom.xml")) {
      write("my project/" + file, "");
    }
    script("mvn", MAVEN);
    script(
        "jdk/bin/java",
        "#!/bin/sh\nwhile [ \"$1\" != dev.tenon.cli.Main ]; do shift; done\nshift\nprintf '[%s]' \"$@\"\ncat\nexit 3");
    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("bin")).resolve("t"), Path.of("../my project/tenon"));
  }

  @Test
  void itBuildsOnceAndAgainOnlyWhenASourceChanges() throws Exception {
    Result first = finish(start("a b", "*"));
    assertThat(first.out()).isEqualTo("[a b][*]piped");
    assertThat(first.err()).contains("maven's chatter");
    assertThat(first.status()).isEqualTo(3);
    assertThat(builds())
        .singleElement()
        .asString()
        .contains("-Dquick", "-Dmaven.test.skip=true", "-pl samples/one,extensions/cli -am");

    write("my project/extensions/cli/src/test/ATest.java", "");
    assertThat(finish(start()).err()).isEmpty();
    write("my project/extensions/cli/src/main/A.java", "changed");
    finish(start());
    Files.delete(project.resolve("extensions/cli/src/main/A.java"));
    finish(start());
    assertThat(builds()).hasSize(3);
  }

  @Test
  void aSecondStartWaitsForTheBuildOfTheFirst() throws Exception {
    assertThat(new ProcessBuilder("mkfifo", folder.resolve("gate").toString()).start().waitFor())
        .isZero();
    Process first = start("one");
    assertThat(first.errorReader().readLine()).startsWith("Building");
    Process second = start("two");
    assertThat(second.errorReader().readLine()).startsWith("Waiting");
    Files.writeString(folder.resolve("gate"), "");
    assertThat(finish(first).out()).startsWith("[one]");
    assertThat(finish(second).out()).startsWith("[two]");
    assertThat(builds()).hasSize(1);
  }

  @Test
  void aFailedBuildRunsNothingAndADeadOnesLockIsCleared() throws Exception {
    write("fail", "");
    Process failing = start();
    Result failed = finish(failing);
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.out()).isEmpty();
    assertThat(failed.err()).contains("could not be built");

    Files.delete(folder.resolve("fail"));
    Files.createSymbolicLink(
        project.resolve("target/launcher/lock"), Path.of(Long.toString(failing.pid())));
    assertThat(finish(start("x")).out()).startsWith("[x]");
  }

  @Test
  void inTheCLocaleTextIsKeptAndAToolsOwnPrintingIsNotTheResult() throws Exception {
    // The real Java, on the classes under test. The text is in a script, so this JVM's locale is no
    // part of it.
    script(
        "jdk/bin/java",
        """
        #!/bin/sh
        while [ "$1" != dev.tenon.cli.Main ]; do shift; done
        exec '%s/bin/java' -XX:TieredStopAtLevel=1 -cp '%s' "$@"
        """
            .formatted(System.getProperty("java.home"), System.getProperty("java.class.path")));
    write("Greeter.java", GREETER);
    Files.delete(folder.resolve("bin/t"));
    script(
        "bin/t",
        "#!/bin/sh\nexec 'my project/tenon' call --tools Greeter.java greet '{\"name\":\"Zo\u00eb \u4e16\"}'");
    Result result = finish(start());
    assertThat(result.out()).isEqualTo("\u00a1Hola, Zo\u00eb \u4e16!\n");
    assertThat(result.err()).contains("noise");
  }

  private void script(String name, String text) throws IOException {
    assertThat(write(name, text).toFile().setExecutable(true)).isTrue();
  }

  private Process start(String... arguments) throws IOException {
    ProcessBuilder process =
        new ProcessBuilder(Stream.concat(Stream.of("sh", "bin/t"), Stream.of(arguments)).toList());
    process.environment().keySet().retainAll(Set.of("PATH"));
    process.environment().putAll(environment);
    process
        .environment()
        .putAll(Map.of("LANG", "C", "JAVA_HOME", folder + "/jdk", "TENON_MVN", folder + "/mvn"));
    return process
        .directory(folder.toFile())
        .redirectInput(write("input-" + UUID.randomUUID(), "piped").toFile())
        .start();
  }

  private static Result finish(Process process) throws Exception {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), out, err);
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(folder.resolve("builds"));
  }
}
