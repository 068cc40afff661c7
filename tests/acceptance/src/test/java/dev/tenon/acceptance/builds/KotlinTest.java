package dev.tenon.acceptance.builds;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.cfg.PackageVersion;
import dev.tenon.acceptance.Checkout;
import dev.tenon.acceptance.Page;
import dev.tenon.acceptance.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real kapt builds the manual's example and the projects in resources/kotlin, which then run. */
@Tag("wide")
class KotlinTest {
  private static final Page PAGE = Page.at("docs/kotlin.md");
  private static final Path FIXTURES =
      Checkout.ROOT.resolve("tests/acceptance/src/test/resources/kotlin");

  /** The plugins come from Maven Central, as all else does, and not from Gradle's portal. */
  private static final String SETTINGS =
      """
      pluginManagement {
        repositories { mavenCentral() }
        resolutionStrategy.eachPlugin {
          if (requested.version) useModule("org.jetbrains.kotlin:kotlin-gradle-plugin:$requested.version")
        }
      }
      include 'library', 'shop', 'mistakes', 'older'
      """;

  /** The plugins have their version from the root project, which is the manual's. */
  private static final String BUILD =
      """
      plugins { id 'application'; id 'org.jetbrains.kotlin.jvm' }
      repositories { mavenLocal(); mavenCentral() }
      sourceSets.main.kotlin.srcDir('%s')
      dependencies {
        implementation 'dev.tenon:tenon-runtime:%s'
        implementation 'com.fasterxml.jackson.module:jackson-module-kotlin:%s'
        implementation 'org.jetbrains.kotlin:kotlin-reflect'
        implementation 'org.jetbrains.kotlinx:kotlinx-coroutines-core:1.11.0'
        implementation 'jakarta.validation:jakarta.validation-api:3.1.1'
      }
      """;

  private static final String KAPT =
      "apply plugin: 'org.jetbrains.kotlin.kapt'\n"
          + "dependencies { kapt 'dev.tenon:tenon-processor:"
          + Checkout.VERSION
          + "' }\n";

  private static Maven maven;
  private static Shell.Result built;

  /** One build does all, since starting Gradle and Kotlin's compiler takes most of the time. */
  @BeforeAll
  @Timeout(600)
  static void buildWithGradle(@TempDir Path home) throws Exception {
    maven = new Maven(home);
    maven.installTenon();
    Path root = Files.createDirectories(home.resolve("project"));
    writeTheExample(root);
    Files.writeString(root.resolve("build.gradle.kts"), PAGE.block("kotlin", "tenonVersion ="));
    Files.writeString(root.resolve("settings.gradle"), SETTINGS);
    Files.writeString(
        root.resolve("gradle.properties"), "kotlin.compiler.execution.strategy=in-process");
    // Below 2.2, the code of an interface's defaults is in another class.
    addProject(
        root, "library", "kotlin.compilerOptions.freeCompilerArgs.add('-jvm-default=disable')");
    addProject(
        root,
        "shop",
        KAPT
            + "dependencies { implementation project(':library') }\n"
            + "application.mainClass = 'shop.ChecksKt'");
    addProject(root, "mistakes", KAPT);
    addProject(
        root,
        "older",
        KAPT
            + "kotlin.compilerOptions.languageVersion ="
            + " org.jetbrains.kotlin.gradle.dsl.KotlinVersion.KOTLIN_2_2");

    // Fetching and unpacking Kotlin's plugin takes a minute, so this home is kept with CI's tools.
    built =
        new Gradle(Path.of(System.getenv("TENON_CI_TOOLS"), "gradle-home-kotlin"))
            .run(
                new Shell(root),
                "gradle :run :shop:run :mistakes:kaptKotlin :older:kaptKotlin --continue",
                "--no-daemon",
                "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx1g",
                "-Dmaven.repo.local=" + maven.repository);
  }

  @Test
  void theExampleRunsWithGradle() {
    assertThat(built.log()).contains(PAGE.block("json", "Ada").strip());
  }

  @Test
  @Timeout(300)
  void theExampleRunsWithMaven(@TempDir Path project) throws Exception {
    writeTheExample(project);
    Files.writeString(project.resolve("pom.xml"), PAGE.block("xml", "<project"));

    // Kotlin's daemon would outlive the test.
    String command = PAGE.block("sh", "mvn ").strip() + " -Dkotlin.compiler.daemon=false";
    Shell.Result result = maven.run(new Shell(project), command).succeeded();

    assertThat(result.out()).contains(PAGE.block("json", "Ada").strip());
  }

  @Test
  void theToolsDoWhatKotlinAndJacksonWould() {
    assertThat(built.log()).contains("ok: ", "All is checked.").doesNotContain("WRONG: ");
  }

  @Test
  void whatCannotWorkIsSaidInKotlinsTerms() throws IOException {
    for (String project : List.of("mistakes", "older")) {
      assertThat(built.log()).contains("Task :" + project + ":kaptKotlin FAILED");
      for (Path source : Checkout.files(FIXTURES.resolve(project), ".kt")) {
        List<String> expected =
            Pattern.compile("// says (.*)")
                .matcher(Files.readString(source))
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(expected).isNotEmpty();
        assertThat(built.log()).contains(expected);
      }
    }
    assertThat(built.log()).doesNotContain("processor-fault");
  }

  private static void writeTheExample(Path project) throws IOException {
    Path sources = Files.createDirectories(project.resolve("src/main/kotlin"));
    Files.writeString(sources.resolve("Orders.kt"), PAGE.block("kotlin", "fun main"));
  }

  private static void addProject(Path root, String name, String more) throws IOException {
    Files.writeString(
        Files.createDirectories(root.resolve(name)).resolve("build.gradle"),
        BUILD.formatted(FIXTURES.resolve(name), Checkout.VERSION, PackageVersion.VERSION) + more);
  }
}
