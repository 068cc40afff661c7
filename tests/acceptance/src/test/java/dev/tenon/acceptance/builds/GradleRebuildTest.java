package dev.tenon.acceptance.builds;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.acceptance.Artifact;
import dev.tenon.acceptance.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gradle compiles only what an edit touches, and ends where a clean build would. */
@Tag("wide")
class GradleRebuildTest {
  private static final String GENERATED = "build/generated/sources/annotationProcessor/java/main";
  private static final String CLASSES = "build/classes/java/main";

  private static final String BUILD =
      """
      plugins { id 'java' }
      dependencies {
        implementation files(%s)
        annotationProcessor files('%s')
      }
      """;

  private static Gradle gradle;

  private Project project;

  private final Map<String, FileTime> compiledAt = new HashMap<>();

  @BeforeAll
  static void giveGradleAHome(@TempDir Path home) throws IOException {
    gradle = new Gradle(home);
  }

  @BeforeEach
  void createProject(@TempDir Path folder) throws IOException {
    project = new Project(folder);
  }

  @AfterAll
  static void stopGradle() throws Exception {
    gradle.stop();
  }

  @Test
  void anEditRecompilesOnlyItsClassWhoseToolsetFollowsIt() throws Exception {
    buildOnce("");
    project.edit("Weather", "String city", "String city, int days");
    assertThat(rebuild()).containsExactlyInAnyOrder("Weather", "WeatherToolset");

    project.rename("Weather", "Climate");
    assertThat(rebuild()).containsExactlyInAnyOrder("Climate", "ClimateToolset");

    project.edit("Climate", "@Tool", "");
    assertThat(rebuild()).containsExactly("Climate");

    project.delete("Desk");
    project.delete("Orders");
    assertThat(rebuild()).isEmpty();
  }

  @Test
  void aNameClashThatAnEditToOneMemberBringsIntoARegistryIsFound() throws Exception {
    buildOnce("");
    project.edit("Orders", "@Tool", "@Tool(name = \"count\")");
    compile().failedWith("[tenon:duplicate-tool]", "Orders.place(", "count(");

    project.edit("Orders", "\"count\"", "\"order\"");
    assertThat(rebuild())
        .containsExactlyInAnyOrder("Orders", "OrdersToolset", "Desk", "DeskToolset");

    project.edit("Counter", "@Tool", "@Tool(name = \"order\")");
    compile().failedWith("[tenon:duplicate-tool]", "Orders.place(", "count(");
  }

  @Test
  void aChangeInAnotherFileReachesTheSchemaAndIsChecked() throws Exception {
    buildOnce("");
    project.edit("Counter", "Counts an item.", "Counts what is left.");
    assertThat(rebuild()).contains("StockToolset").doesNotContain("OrdersToolset");

    project.edit("Stock", "{}", "{ int shelves; }");
    assertThat(rebuild()).contains("StockToolset").doesNotContain("Counter");

    project.edit("Line", "int count", "int count, boolean gift");
    assertThat(rebuild()).contains("OrdersToolset").doesNotContain("StockToolset");

    project.edit("Line", "public record", "/** One line. */ public record");
    assertThat(rebuild()).contains("OrdersToolset").doesNotContain("StockToolset");

    project.edit("Line", "boolean gift", "Thread gift");
    compile().failedWith("[tenon:unsupported-type]", "Line.gift");
  }

  @Test
  void aToolKeepsTheJavadocOfARecordThatIsNotRecompiled() throws Exception {
    project.edit("Line", "public record", "/** One line. */ public record");
    buildOnce("");
    project.edit("Orders", "return 1", "return 3");
    assertThat(rebuild())
        .containsExactlyInAnyOrder("Orders", "OrdersToolset", "Desk", "DeskToolset");

    project.edit("Stock", "{}", "{ int shelves; }");
    assertThat(rebuild()).containsExactlyInAnyOrder("Stock", "StockToolset", "Desk", "DeskToolset");
  }

  @Test
  void aPeersToolsAreRebuiltOneClassAtATime() throws Exception {
    project.addPeerTools();
    buildOnce("compileJava.options.compilerArgs.add('" + Project.PEERS + "')");

    project.edit("Bureau", "{}", "{ int desks; }");
    assertThat(rebuild()).containsExactlyInAnyOrder("Bureau", "BureauToolset");

    project.edit("Rates", "in cents", "in pence");
    assertThat(rebuild())
        .containsExactlyInAnyOrder("Rates", "RatesToolset", "Bureau", "BureauToolset");
  }

  private void buildOnce(String settings) throws IOException, InterruptedException {
    Files.writeString(project.folder.resolve("settings.gradle"), "rootProject.name = 'shop'");
    String classPath =
        Project.classPath().stream().map(jar -> "'" + jar.toUri() + "'").collect(joining(", "));
    Files.writeString(
        project.folder.resolve("build.gradle"),
        BUILD.formatted(classPath, new Artifact("processor").jar().toUri()) + settings);
    compile().succeeded();
    recompiled();
  }

  /** Builds again, and gives the classes that were compiled. */
  private Set<String> rebuild() throws IOException, InterruptedException {
    assertThat(compile().succeeded().log()).doesNotContain("Full recompilation is required");
    project.assertSameAsCleanBuild(GENERATED, CLASSES);
    return recompiled();
  }

  private Set<String> recompiled() throws IOException {
    Set<String> names = new TreeSet<>();
    for (Map.Entry<String, Path> file :
        Project.files(project.folder.resolve(CLASSES + "/shop"), ".class").entrySet()) {
      FileTime time = Files.getLastModifiedTime(file.getValue());
      if (!time.equals(compiledAt.put(file.getKey(), time))) {
        names.add(file.getKey().replaceFirst("[$.].*", ""));
      }
    }
    return names;
  }

  private Shell.Result compile() throws IOException, InterruptedException {
    return gradle.run(new Shell(project.folder), "gradle --offline --info compileJava");
  }
}
