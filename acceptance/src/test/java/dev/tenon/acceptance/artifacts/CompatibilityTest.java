package dev.tenon.acceptance.artifacts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tenon.acceptance.Artifact;
import dev.tenon.acceptance.Checkout;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.model.JApiConstructor;
import japicmp.output.stdout.StdoutOutputGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** japicmp holds each jar to the API of every release, which is kept in acceptance/api. */
class CompatibilityTest {
  private static final Path RELEASES = Checkout.ROOT.resolve("acceptance/api");
  private static final Path THIS_RELEASE = RELEASES.resolve(Checkout.VERSION);

  private static final String SHOP =
      """
      package shop;
      public final class Shop extends Base {
        Shop(long floor) {}
        public Shop(char aisle) {}
        public int count(String item) { return 1; }
        public java.util.List<String> items() { return null; }
        public interface Listener { void sold(); /* more */ }
        public enum Size { SMALL, LARGE }
      }
      class Base { public void open() {} }
      """;

  @TempDir private Path folder;

  @BeforeAll
  static void recordThisReleaseIfAsked() throws IOException {
    if (Boolean.getBoolean("api.record")) {
      assertThat(Checkout.VERSION).as("the version of a release").doesNotEndWith("-SNAPSHOT");
      Files.createDirectories(THIS_RELEASE);
      for (Artifact artifact : Artifact.libraries()) {
        ApiStubs.write(artifact.jar(), THIS_RELEASE.resolve(artifact.name() + ".jar"));
      }
    }
  }

  @Test
  void aReleaseHasRecordedItsApi() {
    assumeTrue(!Checkout.VERSION.endsWith("-SNAPSHOT"), "This is not a release.");

    for (Artifact artifact : Artifact.libraries()) {
      assertThat(THIS_RELEASE.resolve(artifact.name() + ".jar")).as("see CONTRIBUTING.md").exists();
    }
  }

  @Test
  void nothingThatWasReleasedIsBroken() {
    assumeTrue(Files.exists(RELEASES), "Nothing has been released.");

    assertThat(Checkout.files(RELEASES, ".jar"))
        .isNotEmpty()
        .allSatisfy(
            released -> {
              Artifact artifact =
                  new Artifact(released.getFileName().toString().replace(".jar", ""));
              assertThat(breaks(released, artifact.jar())).as("what breaks %s", released).isEmpty();
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int count               | long count                            | count
          public int count        | int count                             | count
          (String item)           | (CharSequence item)                   | count
          (String item)           | (String item) throws Exception        | count
          List<String>            | List<Integer>                         | items
          /* more */              | void lost();                          | lost
          SMALL, LARGE            | SMALL                                 | LARGE
          public enum             | enum                                  | Size
          public Shop(char        | Shop(char                             | Shop(char)
          public void open() {}   | void open() {}                        | open
          """)
  void aBreakIsFound(String old, String replacement, String named) throws IOException {
    assertThat(afterChanging(old, replacement)).contains(named);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          return 1; }    | return 2; } public void close() {}
          /* more */     | default void lost() {}
          SMALL, LARGE   | SMALL, LARGE, HUGE
          (long floor)   | (long floor, String name)
          /* internal */ | void changed();
          """)
  void anAdditionOrAChangeInsideIsNot(String old, String replacement) throws IOException {
    assertThat(afterChanging(old, replacement)).isEmpty();
  }

  private String afterChanging(String old, String replacement) throws IOException {
    String till = "package shop.internal; public interface Till { /* internal */ }";
    assertThat(SHOP + till).contains(old);
    Path released = folder.resolve("released.jar");
    ApiStubs.write(jarOf("before", SHOP, till), released);
    return breaks(
        released, jarOf("after", SHOP.replace(old, replacement), till.replace(old, replacement)));
  }

  private Path jarOf(String name, String shop, String till) throws IOException {
    Path classes = Files.createDirectory(folder.resolve(name));
    Path jar = folder.resolve(name + ".jar");
    run(
        "javac",
        "-proc:none",
        "-cp",
        classes.toString(),
        Files.writeString(classes.resolve("Shop.java"), shop).toString(),
        Files.writeString(classes.resolve("Till.java"), till).toString(),
        "-d",
        classes.toString());
    run("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
    return jar;
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  /** Gives japicmp's report of what no longer links or compiles, or nothing. */
  private String breaks(Path released, Path jar) throws IOException {
    Path current = folder.resolve("current.jar");
    ApiStubs.write(jar, current);
    Options options = Options.newDefault();
    options.setAccessModifier(AccessModifier.PROTECTED);
    options.setOutputOnlyModifications(true);
    List<JApiClass> classes =
        new ArrayList<>(
            new JarArchiveComparator(JarArchiveComparatorOptions.of(options))
                .compare(
                    new JApiCmpArchive(released.toFile(), "released"),
                    new JApiCmpArchive(current.toFile(), "now")));
    classes.forEach(type -> type.getConstructors().removeIf(CompatibilityTest::wasHidden));
    classes.removeIf(type -> type.isBinaryCompatible() && type.isSourceCompatible());
    return classes.isEmpty() ? "" : new StdoutOutputGenerator(options, classes).generate();
  }

  /** The stubs keep these, and japicmp would take a change to one for a break. */
  private static boolean wasHidden(JApiConstructor constructor) {
    return constructor
        .getAccessModifier()
        .getOldModifier()
        .filter(access -> access.getLevel() < AccessModifier.PROTECTED.getLevel())
        .isPresent();
  }
}
