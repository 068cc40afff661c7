package dev.tenon.acceptance.builds;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.P;
import dev.tenon.acceptance.Artifact;
import dev.tenon.annotations.Tool;
import dev.tenon.tool.Toolset;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A small application in a folder: a shop with three tool classes and a registry of two. */
final class Project {
  private static final String HEAD =
      "package shop; import dev.tenon.annotations.*; import java.lang.annotation.*; import java.util.*;\n";

  static final String PEERS = "-Atenon.peers=langchain4j";

  final Path folder;
  private final Path sources;
  private final List<String> options = new ArrayList<>();

  Project(Path folder) throws IOException {
    this.folder = folder;
    this.sources = Files.createDirectories(folder.resolve("src/main/java/shop"));
    // A class file has no Javadoc, and javac 17 hides its type annotations and parameter names.
    write("Nullable", "@Target(ElementType.TYPE_USE) public @interface Nullable {}");
    write("Line", "public record Line(@Nullable String item, @Param(\"in pieces\") int count) {}");
    write(
        "Buyer",
        "public class Buyer { public final String name; public Buyer(String name) { this.name = name; } }");
    write("Order", "public record Order(Buyer buyer, List<@Nullable Line> lines) {}");
    write(
        "Orders",
        "public class Orders { /** Places an order. */ @Tool public int place(Order order) { return 1; } }");
    write(
        "Counter",
        "public abstract class Counter { /** Counts an item. */ @Tool public int count(String item) { return 2; } }");
    write("Stock", "public class Stock extends Counter {}");
    write(
        "Weather",
        "public class Weather { /** Forecasts. */ @Tool public String forecast(String city) { return city; } }");
    write("Desk", "@ToolRegistry({Orders.class, Stock.class}) public interface Desk {}");
  }

  /**
   * Adds a class that was written for LangChain4j, and a subclass. The build must have the option.
   */
  void addPeerTools() throws IOException {
    options.add(PEERS);
    write(
        "Rates",
        "public class Rates { @dev.langchain4j.agent.tool.Tool(\"Converts.\") public int convert(@dev.langchain4j.agent.tool.P(\"in cents\") int amount) { return 4; } }");
    write("Bureau", "public class Bureau extends Rates {}");
  }

  void write(String name, String body) throws IOException {
    Files.writeString(source(name), HEAD + body);
  }

  void edit(String name, String old, String replacement) throws IOException {
    String text = Files.readString(source(name));
    assertThat(text).contains(old);
    Files.writeString(source(name), text.replace(old, replacement));
  }

  void rename(String name, String other) throws IOException {
    Files.move(source(name), source(other));
    edit(other, name, other);
  }

  void delete(String name) throws IOException {
    Files.delete(source(name));
  }

  /** Holds a build's output to that of javac on today's sources and nothing else. */
  void assertSameAsCleanBuild(String generatedFolder, String classFolder) throws IOException {
    Path clean = Files.createTempDirectory(folder, "clean");
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-d", clean.toString(),
                "-processorpath", new Artifact("processor").jar().toString(),
                "-cp",
                    classPath().stream().map(Path::toString).collect(joining(File.pathSeparator))));
    arguments.addAll(options);
    files(sources, ".java").values().forEach(file -> arguments.add(file.toString()));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();

    Map<String, Path> expected = files(clean, ".java");
    Map<String, Path> generated = files(folder.resolve(generatedFolder), ".java");
    assertThat(generated.keySet()).isNotEmpty().isEqualTo(expected.keySet());
    expected.forEach((name, file) -> assertThat(generated.get(name)).hasSameTextualContentAs(file));
    assertThat(files(folder.resolve(classFolder), ".class").keySet())
        .isEqualTo(files(clean, ".class").keySet());
  }

  /** What tool classes are compiled against. */
  static List<Path> classPath() {
    return Stream.of(
            Tool.class,
            Toolset.class,
            JsonParser.class,
            JsonNode.class,
            JsonProperty.class,
            P.class)
        .map(
            type ->
                Path.of(
                    URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString())))
        .toList();
  }

  /** The files with this ending, by their paths from the root. */
  static Map<String, Path> files(Path root, String ending) throws IOException {
    Map<String, Path> found = new TreeMap<>();
    try (Stream<Path> all = Files.walk(root)) {
      all.filter(file -> file.toString().endsWith(ending))
          .forEach(file -> found.put(root.relativize(file).toString(), file));
    }
    return found;
  }

  private Path source(String name) {
    return sources.resolve(name + ".java");
  }
}
