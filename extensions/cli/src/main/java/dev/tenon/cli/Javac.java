package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Runs javac with the processor, in this process. Both are loaded only when this class is. */
final class Javac {
  private static final String PROCESSOR = "dev.tenon.processor.TenonProcessor";

  private Javac() {}

  /**
   * Compiles the sources into the folder, and gives the compiler's warnings.
   *
   * @throws UsageException with the compiler's errors
   */
  static String compile(List<SourceFile> sources, List<Path> classPath, Path output)
      throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      throw new UsageException(
          "Source files need a JDK, but this Java has no compiler. Set JAVA_HOME to a JDK, or give --tools a jar.");
    }
    String libraries =
        Stream.concat(
                Stream.of(System.getProperty("java.class.path")),
                classPath.stream().map(Path::toString))
            .collect(joining(File.pathSeparator));
    List<String> options =
        List.of(
            "-processor",
            PROCESSOR,
            "-Atenon.peers=langchain4j,spring-ai",
            "-parameters",
            "-g",
            "-encoding",
            "UTF-8",
            "-d",
            output.toString(),
            "-classpath",
            libraries);
    StringWriter messages = new StringWriter();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      JavaCompiler.CompilationTask task =
          javac.getTask(messages, files, null, options, null, sources);
      if (!task.call()) {
        throw new UsageException("The tools do not compile.\n" + messages.toString().strip());
      }
    }
    return messages.toString();
  }
}
