package dev.tenon.acceptance.builds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.acceptance.Checkout;
import dev.tenon.acceptance.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Gradle with a home of its own, so that its daemons serve nothing else and can be stopped. */
final class Gradle {
  private final Path home;

  Gradle(Path home) throws IOException {
    this.home = Files.createDirectories(home);
    Files.writeString(
        home.resolve("gradle.properties"),
        """
        org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC
        org.gradle.daemon.idletimeout=60000
        org.gradle.vfs.watch=false
        """);
  }

  /** Takes a command as a page has it: words between spaces, of which the first is "gradle". */
  Shell.Result run(Shell shell, String command, String... more)
      throws IOException, InterruptedException {
    String program = System.getenv("TENON_GRADLE");
    assertThat(program).as("TENON_GRADLE, which .ci/setup.d/gradle.sh sets").isNotNull();
    List<String> words = new ArrayList<>(List.of(command.strip().split(" +")));
    words.set(0, program);
    words.addAll(List.of("--gradle-user-home", home.toString()));
    words.addAll(List.of(more));
    return shell.run(words);
  }

  void stop() throws IOException, InterruptedException {
    List<ProcessHandle> daemons =
        Checkout.files(home, ".out.log").stream()
            .map(log -> Long.parseLong(log.toString().replaceFirst(".*daemon-(\\d+).*", "$1")))
            .flatMap(pid -> ProcessHandle.of(pid).stream())
            .toList();
    run(new Shell(home), "gradle --stop").succeeded();
    // That returns while a daemon still writes to its home, which is about to be deleted.
    daemons.forEach(daemon -> daemon.onExit().join());
  }
}
