package dev.tenon.processor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.tool.spi.Version;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the jar that users get, in processes whose paths hold only what users' would. */
class ShadedJarIT {
  private static final String JAR = System.getProperty("shaded.jar");

  @TempDir Path folder;

  @Test
  void theJarHoldsOnlyTenonsPackagesAndItsRegistrations() throws IOException {
    try (ZipFile jar = new ZipFile(JAR)) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .allMatch(
              name -> name.startsWith("dev/tenon/processor/") || name.startsWith("META-INF/"));
      String processors =
          TenonProcessor.class.getName()
              + "%1$s\n"
              + TenonProcessorClaims.class.getName()
              + "%1$s\n";
      assertThat(
              jar.getInputStream(
                  jar.getEntry("META-INF/services/javax.annotation.processing.Processor")))
          .asString(StandardCharsets.UTF_8)
          .isEqualToNormalizingNewlines(processors.formatted(""));
      assertThat(
              jar.getInputStream(jar.getEntry("META-INF/gradle/incremental.annotation.processors")))
          .asString(StandardCharsets.UTF_8)
          .isEqualTo(processors.formatted(",isolating"));
    }
  }

  @Test
  void generatedCodeIsStampedWithTheVersionOfTheJars() {
    String version = Version.CURRENT.substring(0, Version.CURRENT.indexOf(' '));

    assertThat(JAR).endsWith("tenon-processor-" + version + ".jar");
  }

  @Test
  void aNamedModuleCompilesCleanlyListsWithoutJacksonAndRunsWithoutAMapperOrALambda()
      throws Exception {
    write(
        "data/module-info.java",
        "module data { requires static transitive org.jspecify; exports data; }");
    write(
        "data/Note.java",
        "package data; public record Note(@org.jspecify.annotations.Nullable String text, int n) {}");
    write("app/module-info.java", "module app { requires data; requires dev.tenon.runtime; }");
    write(
        "app/Main.java",
        """
        package app;
        public class Main {
          @dev.tenon.annotations.Tool("d") static data.Note echo(data.Note note) { return note; }
          @dev.tenon.annotations.Tool("d") static void set(Thread.State state, java.time.LocalDate day) {}
          public static void main(String[] arguments) {
            dev.tenon.tool.Toolset tools = MainToolset.of();
            System.out.println(tools.specs().get(0).inputSchema());
            System.out.println("All is listed.");
            System.out.println(tools.call("echo", "{\\"note\\":{\\"n\\":1}}").text());
          }
        }""");
    String modules =
        Stream.concat(
                Arrays.stream(Build.CLASS_PATH.split(File.pathSeparator, -1))
                    .filter(
                        entry ->
                            entry.matches(
                                ".*[/\\\\](tenon-(runtime|annotations)|jackson-(core|databind|annotations)-2|okhttp|okio|kotlin-stdlib|jspecify)[^/\\\\]*\\.jar")),
                Stream.of("out"))
            .collect(joining(File.pathSeparator));

    assertThat(
            run(
                "javac",
                "-p",
                modules,
                "-d",
                "out/data",
                "data/module-info.java",
                "data/Note.java"))
        .isEmpty();
    assertThat(
            run(
                "javac",
                "-Xlint:all,-path",
                "-Werror",
                "--processor-path",
                JAR,
                "-p",
                modules,
                "-d",
                "out/app",
                "app/module-info.java",
                "app/Main.java"))
        .isEmpty();
    String printed = run("java", "-Xlog:class+load", "-p", modules, "-m", "app/app.Main");

    assertThat(printed).contains("{\"text\":null,\"n\":1}");
    assertThat(printed.substring(0, printed.indexOf("All is listed.")))
        .contains("dev.tenon.tool.Toolset source")
        .doesNotContain("com.fasterxml");
    assertThat(printed.substring(printed.indexOf("app.Main source")))
        .doesNotContain("jackson.databind", "JsonFactory source", "$$Lambda", "java.util.regex");
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private String run(String program, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", program).toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    Process process = builder.start();
    String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }
}
