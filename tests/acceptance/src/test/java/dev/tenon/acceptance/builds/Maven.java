package dev.tenon.acceptance.builds;

import dev.tenon.acceptance.Artifact;
import dev.tenon.acceptance.Checkout;
import dev.tenon.acceptance.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Maven with a repository of its own. What the outer build has is copied, and not downloaded. */
final class Maven {
  private static final String SETTINGS =
      """
      <settings>
        <profiles><profile>
          <id>outer</id>
          <repositories><repository>%1$s</repository></repositories>
          <pluginRepositories><pluginRepository>%1$s</pluginRepository></pluginRepositories>
        </profile></profiles>
        <activeProfiles><activeProfile>outer</activeProfile></activeProfiles>
      </settings>
      """;

  private static final String OUTER =
      """
      <id>outer</id><url>%s</url>
      <releases><checksumPolicy>ignore</checksumPolicy></releases>
      <snapshots><enabled>false</enabled></snapshots>
      """;

  final Path repository;
  private final Path settings;

  Maven(Path home) throws IOException {
    repository = home.resolve("repository");
    settings = home.resolve("settings.xml");
    Path outer = Path.of(System.getProperty("localRepository"));
    Files.writeString(settings, SETTINGS.formatted(OUTER.formatted(outer.toUri())));
  }

  /** Takes a command as a page has it: words between spaces, of which the first is "mvn". */
  Shell.Result run(Shell shell, String command) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of(command.strip().split(" +")));
    words.addAll(
        List.of("-B", "-ntp", "-gs", settings.toString(), "-Dmaven.repo.local=" + repository));
    return shell.with("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC").run(words);
  }

  /** Puts the jars that this build has made in the repository. */
  void installTenon() throws IOException {
    install(Checkout.ROOT.resolve("distribution/bom/pom.xml"), "bom", "pom");
    install(Checkout.ROOT.resolve("pom.xml"), "parent", "pom");
    for (String module : List.of("annotations", "runtime", "processor")) {
      install(new Artifact(module).folder().resolve("pom.xml"), module, "pom");
      install(new Artifact(module).jar(), module, "jar");
    }
  }

  private void install(Path file, String module, String ending) throws IOException {
    Path folder =
        Files.createDirectories(
            repository.resolve("dev/tenon/tenon-" + module).resolve(Checkout.VERSION));
    Files.copy(file, folder.resolve("tenon-%s-%s.%s".formatted(module, Checkout.VERSION, ending)));
  }
}
