package dev.tenon.acceptance.builds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.acceptance.Checkout;
import dev.tenon.acceptance.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Maven project is built again and again, and never cleaned. */
@Tag("wide")
class MavenRebuildTest {
  private static final String GENERATED = "target/generated-sources/annotations";

  private static final String POM =
      """
      <project xmlns="http://maven.apache.org/POM/4.0.0">
        <modelVersion>4.0.0</modelVersion>
        <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
        <properties>
          <maven.compiler.release>17</maven.compiler.release>
          <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
        </properties>
        <dependencies>
          <dependency><groupId>dev.tenon</groupId><artifactId>tenon-runtime</artifactId><version>%1$s</version></dependency>
        </dependencies>
        <build><plugins><plugin>
          <artifactId>maven-compiler-plugin</artifactId><version>%2$s</version>
          <configuration><annotationProcessorPaths>
            <path><groupId>dev.tenon</groupId><artifactId>tenon-processor</artifactId><version>%1$s</version></path>
          </annotationProcessorPaths></configuration>
        </plugin></plugins></build>
      </project>
      """;

  private static Maven maven;

  private Project project;

  @BeforeAll
  static void installTheJars(@TempDir Path home) throws IOException {
    maven = new Maven(home);
    maven.installTenon();
  }

  @BeforeEach
  void createProject(@TempDir Path folder) throws IOException {
    project = new Project(folder);
    Files.writeString(
        folder.resolve("pom.xml"),
        POM.formatted(
            Checkout.VERSION, versionAfter("maven-compiler-plugin</artifactId>\\s*<version>")));
  }

  @Test
  void eachRebuildGivesWhatACleanBuildWould() throws Exception {
    rebuild();

    project.edit("Weather", "String city", "String city, int days");
    project.edit("Line", "public record", "/** Sold in boxes. */ public record");
    rebuild();
    assertThat(generated("Weather")).content().contains("days");
    assertThat(generated("Orders")).content().contains("boxes");

    project.rename("Weather", "Climate");
    rebuild();
    assertThat(generated("Climate")).exists();

    project.delete("Climate");
    rebuild();
    assertThat(generated("Climate")).doesNotExist();

    project.edit("Orders", "@Tool", "");
    compile().failedWith("[tenon:bad-registry-member]", "Orders");

    project.edit("Desk", "Orders.class, ", "");
    rebuild();
    assertThat(generated("Orders")).doesNotExist();
  }

  @Test
  void aPeersToolsGetAToolsetWithTheOption() throws Exception {
    project.addPeerTools();
    Path pom = project.folder.resolve("pom.xml");
    String peer =
        "<dependency><groupId>dev.langchain4j</groupId><artifactId>langchain4j-core</artifactId><version>%s</version></dependency>"
            .formatted(versionAfter("<langchain4j.version>"));
    Files.writeString(
        pom,
        Files.readString(pom)
            .replace("<dependencies>", "<dependencies>" + peer)
            .replace(
                "<configuration>",
                "<configuration><compilerArgs><arg>" + Project.PEERS + "</arg></compilerArgs>"));

    rebuild();

    assertThat(generated("Bureau")).content().contains("amount", "in cents");
  }

  private void rebuild() throws IOException, InterruptedException {
    compile().succeeded();
    project.assertSameAsCleanBuild(GENERATED, "target/classes");
  }

  private Shell.Result compile() throws IOException, InterruptedException {
    return maven.run(new Shell(project.folder), "mvn compiler:compile");
  }

  private Path generated(String owner) {
    return project.folder.resolve(GENERATED).resolve("shop/" + owner + "Toolset.java");
  }

  private static String versionAfter(String pattern) throws IOException {
    return Pattern.compile(pattern + "(.*?)<")
        .matcher(Files.readString(Checkout.ROOT.resolve("pom.xml")))
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }
}
