package dev.tenon.applications;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.annotations.Tool;
import dev.tenon.processor.TenonProcessor;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.springframework.util.FileSystemUtils;

/** A copy of an application's sources, to which nothing can be added but {@code @Tool}. */
final class Sources {
  private final Path folder;

  Sources(String application, Path folder) throws IOException {
    this.folder = folder;
    FileSystemUtils.copyRecursively(
        Path.of(System.getProperty("tenon.shared"), "data/projects", application, "src/main"),
        folder);
  }

  void markType(String type, String members) throws IOException {
    mark(type, "public (class|interface) " + type + "\\b", members);
  }

  void markVoidMethods(String type, String members, String... methods) throws IOException {
    for (String method : methods) {
      mark(type, "(public )?void " + method + "\\(", members);
    }
  }

  /** The compiled application with its resources. Any other diagnostic fails the test. */
  URLClassLoader compile(String... warnings) throws IOException {
    assertThat(diagnostics())
        .zipSatisfy(List.of(warnings), (reported, words) -> assertThat(reported).contains(words));
    URL[] path = {classes().toUri().toURL(), folder.resolve("resources").toUri().toURL()};
    return new URLClassLoader(path, getClass().getClassLoader());
  }

  /** Compiles with the processor, and returns the errors and warnings. */
  List<String> diagnostics() throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> reported = new DiagnosticCollector<>();
    List<String> options = List.of("-parameters", "-d", classes().toString());
    try (StandardJavaFileManager files =
        javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
      JavaCompiler.CompilationTask task =
          javac.getTask(
              null, files, reported, options, null, files.getJavaFileObjectsFromPaths(files()));
      task.setProcessors(List.of(new TenonProcessor()));
      task.call();
    }
    return reported.getDiagnostics().stream()
        .filter(diagnostic -> diagnostic.getKind() != Diagnostic.Kind.NOTE)
        .map(Object::toString)
        .toList();
  }

  private void mark(String type, String declaration, String members) throws IOException {
    Path file = files().stream().filter(f -> f.endsWith(type + ".java")).findAny().orElseThrow();
    StringBuilder source = new StringBuilder(Files.readString(file));
    Matcher found = Pattern.compile(declaration).matcher(source);
    assertThat(found.find()).as("%s has %s", file, declaration).isTrue();
    Files.writeString(
        file, source.insert(found.start(), "@%s(%s) ".formatted(Tool.class.getName(), members)));
  }

  private Path classes() throws IOException {
    return Files.createDirectories(folder.resolve("classes"));
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder.resolve("java"))) {
      return all.filter(file -> file.toString().endsWith(".java")).sorted().toList();
    }
  }
}
