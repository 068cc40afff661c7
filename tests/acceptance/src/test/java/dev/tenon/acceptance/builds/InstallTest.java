package dev.tenon.acceptance.builds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.acceptance.Artifact;
import dev.tenon.acceptance.Checkout;
import dev.tenon.acceptance.Page;
import dev.tenon.acceptance.Shell;
import dev.tenon.acceptance.Tutorial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A clone is installed, and new projects are made of the manual's blocks. The model is real. */
@Tag("wide")
class InstallTest {
  /** What a new project has before the README's lines are added. */
  private static final String POM =
      """
      <project xmlns="http://maven.apache.org/POM/4.0.0">
        <modelVersion>4.0.0</modelVersion>
        <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
        %s
      </project>
      """;

  private static Maven maven;
  private static Gradle gradle;

  @TempDir private Path project;

  @BeforeAll
  @Timeout(600)
  static void installAClone(@TempDir Path folder) throws Exception {
    maven = new Maven(folder);
    gradle = new Gradle(folder.resolve("gradle"));
    Shell shell = new Shell(folder);
    // The working tree is committed afresh, since it may have changes, or no repository at all.
    shell.run("git", "init", "-q", "--bare", "origin").succeeded();
    Shell commit =
        new Shell(Checkout.ROOT)
            .with("GIT_DIR", folder.resolve("origin"))
            .with("GIT_WORK_TREE", Checkout.ROOT)
            .with("GIT_CONFIG_GLOBAL", "/dev/null");
    commit.run("git", "add", "-A").succeeded();
    commit
        .run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-qm", "All")
        .succeeded();
    shell
        .run("git", "clone", "-q", folder.resolve("origin").toUri().toString(), "a clone")
        .succeeded();

    String readme = Files.readString(Page.README.file());
    String install =
        Pattern.compile("mvn install[^`#\n]*")
            .matcher(readme)
            .results()
            .findFirst()
            .orElseThrow()
            .group();
    maven.run(new Shell(folder.resolve("a clone")), install).succeeded();
  }

  @AfterAll
  static void stopGradle() throws Exception {
    gradle.stop();
  }

  @BeforeEach
  void writeTheSources() throws IOException {
    Path sources = Files.createDirectories(project.resolve("src/main/java"));
    for (String name : new String[] {"Stock", "Main"}) {
      // The smallest model is quick to fetch, but finds an argument only in quotes.
      String source =
          Page.README
              .block("java", "class " + name)
              .replace(
                  "create()", "builder().name(\"HuggingFaceTB/SmolLM2-135M-Instruct\").build()")
              .replace(" lamps ", " \\\"lamps\\\" ");
      Files.writeString(sources.resolve(name + ".java"), source);
    }
  }

  @Test
  void whatIsInstalledIsWhatTheBomLists() {
    Stream<String> expected =
        Stream.concat(
            Artifact.published().stream().map(Artifact::toString),
            Stream.of("tenon-bom", "tenon-parent"));

    assertThat(Checkout.files(maven.repository.resolve("dev/tenon"), ".pom"))
        .map(pom -> pom.getParent().getParent().getFileName().toString())
        .containsExactlyInAnyOrderElementsOf(expected.toList());
  }

  @ParameterizedTest(name = "JDK {0}")
  @ValueSource(ints = {17, 25})
  void aMavenProjectRunsAnAgent(int jdk) throws Exception {
    Files.writeString(
        project.resolve("pom.xml"), POM.formatted(Page.README.block("xml", "<tenon.version>")));

    Shell.Result result =
        maven
            .run(on(jdk), Page.README.block("sh", "-Dexec.mainClass=Main").strip() + " -V")
            .succeeded();

    assertThat(result.out()).contains("Java version: " + jdk);
    assertThat(result.out().replaceFirst("(?s).*OS name: .*?\n", "")).containsPattern("\\b12\\b");
  }

  @ParameterizedTest(name = "JDK {0}")
  @ValueSource(ints = {17, 25})
  void aGradleProjectRunsAnAgent(int jdk) throws Exception {
    Page page = Page.at("docs/builds.md");
    Files.writeString(project.resolve("build.gradle.kts"), page.block("kotlin", "tenonVersion ="));

    Shell.Result result =
        gradle
            .run(on(jdk), page.block("sh", "gradle "), "-Dmaven.repo.local=" + maven.repository)
            .succeeded();

    assertThat(result.out()).containsPattern("\\b12\\b");
    byte[] toolset =
        Files.readAllBytes(project.resolve("build/classes/java/main/StockToolset.class"));
    assertThat(toolset[7] - 44)
        .as("the JDK that compiled, by the class file's version")
        .isEqualTo(jdk);
  }

  @Test
  void theTutorialsProjectPassesItsTest(@TempDir Path shop) throws Exception {
    Files.writeString(shop.resolve("pom.xml"), Tutorial.PAGE.block("xml", "<project"));
    Path main = Files.createDirectories(shop.resolve("src/main/java/shop"));
    for (Map.Entry<String, String> source : Tutorial.mainSources().entrySet()) {
      Files.writeString(main.resolve(source.getKey()), source.getValue());
    }
    Path tests = Files.createDirectories(shop.resolve("src/test/java/shop"));
    Files.writeString(tests.resolve("SupportTest.java"), Tutorial.source("SupportTest"));

    Shell.Result result = maven.run(new Shell(shop), "mvn test").succeeded();

    assertThat(result.out()).contains("Tests run: 1, Failures: 0");
  }

  private Shell on(int jdk) {
    String home = System.getenv("TENON_JDK_" + jdk);
    assertThat(home).as("TENON_JDK_%d, which .ci/setup.d/jdks.sh sets", jdk).isNotNull();
    return new Shell(project).with("JAVA_HOME", home);
  }
}
