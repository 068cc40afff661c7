package dev.tenon.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A published jar, by the name that follows "tenon-". */
public record Artifact(String name) {
  private static final Pattern IN_BOM = Pattern.compile("<artifactId>tenon-(?!bom<)(.*?)<");

  /** No one compiles against the processor, the command line, or what only extensions share. */
  private static final Pattern NOT_API =
      Pattern.compile(
          "(.*\\.internal|dev\\.tenon\\.(processor|cli|peers|agent\\.(rewoo|router)\\.\\w+|(agent|model|provider)\\.spi))(\\..*)?");

  /** Those that the BOM lists. */
  public static List<Artifact> published() {
    try {
      return IN_BOM
          .matcher(Files.readString(Checkout.ROOT.resolve("distribution/bom/pom.xml")))
          .results()
          .map(match -> new Artifact(match.group(1)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The published ones that have classes for users. */
  public static List<Artifact> libraries() {
    return published().stream().filter(artifact -> !artifact.apiSources().isEmpty()).toList();
  }

  public static boolean isApi(String packageName) {
    return !NOT_API.matcher(packageName).matches();
  }

  public Path folder() {
    Path core = Checkout.ROOT.resolve(name);
    return Files.isDirectory(core) ? core : Checkout.ROOT.resolve("extensions").resolve(name);
  }

  public Path jar() {
    return built(".jar");
  }

  /** A file that this build has made, by what follows the version in its name. */
  public Path built(String ending) {
    Path file = folder().resolve("target").resolve(this + "-" + Checkout.VERSION + ending);
    assertThat(file).isRegularFile();
    return file;
  }

  /** The source files of its API packages. */
  public List<Path> apiSources() {
    return Checkout.files(sourceFolder(), ".java").stream()
        .filter(file -> !file.endsWith("module-info.java") && isApi(packageOf(file)))
        .toList();
  }

  public List<String> apiPackages() {
    return apiSources().stream().map(this::packageOf).distinct().toList();
  }

  private String packageOf(Path source) {
    return sourceFolder()
        .relativize(source.getParent())
        .toString()
        .replace(File.separatorChar, '.');
  }

  private Path sourceFolder() {
    return folder().resolve("src/main/java");
  }

  @Override
  public String toString() {
    return "tenon-" + name;
  }
}
