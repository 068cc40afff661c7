package dev.tenon.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.tenon.benchmarks.contenders.Entrant;
import dev.tenon.benchmarks.work.Catalog;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The project's files, the compiled catalogs, and how to start a JVM for each contender. */
final class Bench {
  private final Path root;

  Bench(Path root) throws IOException, InterruptedException {
    this.root = root;
    List<String> command = javac(file("catalogs"), List.of(Entrant.LANGCHAIN4J, Entrant.SPRING_AI));
    for (int tools : List.of(50, 100, 1000)) {
      command.add(write("sources/Tools" + tools + ".java", Catalog.source(tools)).toString());
      command.add(write("sources/Tools" + tools + "Bridge.java", Catalog.bridge(tools)).toString());
    }
    output(command);
  }

  Path project(String path) {
    return root.resolve(path);
  }

  /** A file among the benchmarks' output. */
  Path file(String name) {
    return project("benchmarks/target").resolve(name);
  }

  /** The jars that an application of this contender has. */
  List<Path> jars(Entrant entrant) throws IOException {
    return switch (entrant) {
      case LANGCHAIN4J -> paths(Files.readString(file("langchain4j.classpath")));
      case SPRING_AI -> paths(Files.readString(file("spring-ai.classpath")));
      case TENON, BY_HAND ->
          Stream.concat(
                  ownJars("tenon-runtime"),
                  paths(Files.readString(project("runtime/target/runtime.classpath"))).stream())
              .toList();
    };
  }

  /** The start of a command that runs a class with this contender's jars, and those that match. */
  List<String> java(Entrant entrant, String moreJars) throws IOException {
    List<Path> path =
        new ArrayList<>(List.of(project("benchmarks/speed/target/classes"), file("catalogs")));
    path.addAll(jars(entrant));
    ownJars(moreJars).forEach(path::add);
    return new ArrayList<>(List.of(tool("java"), "-cp", joined(path)));
  }

  /** The start of a command that compiles catalogs, with Tenon's processor. */
  List<String> javac(Path into, List<Entrant> peers) throws IOException {
    List<Path> path = new ArrayList<>(paths(System.getProperty("java.class.path")));
    for (Entrant peer : peers) {
      path.addAll(jars(peer));
    }
    String processor = joined(ownJars("tenon-processor|tenon-annotations").toList());
    return new ArrayList<>(
        List.of(
            tool("javac"),
            "-parameters",
            "-cp",
            joined(path),
            "--processor-path",
            processor,
            "-d",
            into.toString()));
  }

  /** Runs a command to its end, and gives what it printed. */
  String output(List<String> command) throws IOException, InterruptedException {
    Path errors = file("last-errors.log");
    Process process = new ProcessBuilder(command).redirectError(errors.toFile()).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(command.get(0) + " failed:\n" + output + Files.readString(errors));
    }
    return output.strip();
  }

  /** Writes a file among the benchmarks' output. */
  Path write(String name, String text) throws IOException {
    Files.createDirectories(file(name).getParent());
    return Files.writeString(file(name), text);
  }

  private static Stream<Path> ownJars(String names) {
    return paths(System.getProperty("java.class.path")).stream()
        .filter(jar -> jar.getFileName().toString().matches("(" + names + ")-.*"));
  }

  private static List<Path> paths(String classPath) {
    return Stream.of(classPath.strip().split(File.pathSeparator, -1)).map(Path::of).toList();
  }

  private static String joined(List<Path> paths) {
    return paths.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }

  private static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }
}
