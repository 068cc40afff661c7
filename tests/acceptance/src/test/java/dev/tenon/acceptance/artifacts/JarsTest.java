package dev.tenon.acceptance.artifacts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.acceptance.Artifact;
import dev.tenon.acceptance.Checkout;
import dev.tenon.acceptance.Page;
import dev.tenon.acceptance.Tutorial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What is published, and what is in it. */
class JarsTest {
  @Test
  void aModuleIsInstalledIfAndOnlyIfTheBomListsIt() throws IOException {
    List<Path> installed = new ArrayList<>();
    for (Path pom : Checkout.files(Checkout.ROOT, "pom.xml")) {
      if (!Pattern.compile("<maven.install.skip>true|<packaging>pom")
          .matcher(Files.readString(pom))
          .find()) {
        installed.add(pom.getParent());
      }
    }

    assertThat(Artifact.published())
        .isNotEmpty()
        .map(Artifact::folder)
        .containsExactlyInAnyOrderElementsOf(installed);
  }

  @Test
  void theManualNamesThisVersion() {
    for (Page page : List.of(Page.README, Tutorial.PAGE)) {
      assertThat(page.block("xml", "<tenon.version>")).contains(">" + Checkout.VERSION + "<");
    }
    assertThat(Page.at("docs/builds.md").block("kotlin", "tenonVersion ="))
        .contains('"' + Checkout.VERSION + '"');
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.tenon.acceptance.Artifact#published")
  void aJarHasTheLicenceAndNoNoticeIsMissing(Artifact artifact) throws IOException {
    List<String> entries = entriesOf(artifact.jar());

    assertThat(entries).contains("META-INF/LICENSE");
    assertThat(entries.contains("META-INF/THIRD-PARTY.txt"))
        .as("notices, which a jar has if it holds another's classes")
        .isEqualTo(entries.stream().anyMatch(name -> name.contains("/shaded/")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.tenon.acceptance.Artifact#published")
  @DisabledIfSystemProperty(named = "quick", matches = ".*", disabledReason = "-Dquick makes none")
  void itsSourcesAreBesideIt(Artifact artifact) throws IOException {
    assertThat(entriesOf(artifact.built("-sources.jar")))
        .filteredOn(name -> name.endsWith(".java"))
        .hasSizeGreaterThanOrEqualTo(
            Checkout.files(artifact.folder().resolve("src/main/java"), ".java").size());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.tenon.acceptance.Artifact#libraries")
  @DisabledIfSystemProperty(named = "quick", matches = ".*", disabledReason = "-Dquick makes none")
  void itsJavadocHasItsApiAndNothingInternal(Artifact artifact) throws IOException {
    assertThat(entriesOf(artifact.built("-javadoc.jar")))
        .filteredOn(name -> name.endsWith("/package-summary.html"))
        .map(
            name -> name.replaceAll(".*(dev/tenon.*)/package-summary.html", "$1").replace('/', '.'))
        .containsExactlyInAnyOrderElementsOf(artifact.apiPackages());
  }

  private static List<String> entriesOf(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
