package dev.tenon.acceptance.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.acceptance.Artifact;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** The compiler with the processor's jar. It keeps the class path's jars open between runs. */
final class Javac implements AutoCloseable {
  private static final List<Path> CLASS_PATH =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .map(Path::of)
          .toList();

  /** What an application has that depends on tenon-runtime alone. */
  private static final String RUNTIME_JARS =
      "(tenon-(runtime|annotations)|jackson-(core|databind|annotations)-2|okhttp-jvm|okio-jvm|kotlin-stdlib-\\d).*";

  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8);

  /** Compiles sources, by their files' names, into the folder. Gives what the compiler printed. */
  String compile(Map<String, String> sources, Path folder, Path... classes) throws IOException {
    Files.createDirectories(folder);
    List<Path> written = new ArrayList<>();
    for (Map.Entry<String, String> source : sources.entrySet()) {
      written.add(Files.writeString(folder.resolve(source.getKey()), source.getValue()));
    }
    List<String> options = List.of("-Xlint:deprecation");
    List<Path> modules = List.of();
    if (sources.containsKey("module-info.java")) {
      modules =
          CLASS_PATH.stream()
              .filter(jar -> jar.getFileName().toString().matches(RUNTIME_JARS))
              .toList();
    }
    files.setLocationFromPaths(StandardLocation.MODULE_PATH, modules);
    files.setLocationFromPaths(
        StandardLocation.CLASS_PATH,
        Stream.concat(Stream.of(classes), CLASS_PATH.stream()).toList());
    files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(folder));
    files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(folder));
    files.setLocationFromPaths(StandardLocation.SOURCE_OUTPUT, List.of(folder));
    files.setLocationFromPaths(
        StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of(new Artifact("processor").jar()));
    StringWriter printed = new StringWriter();
    compiler
        .getTask(printed, files, null, options, null, files.getJavaFileObjectsFromPaths(written))
        .call();
    return printed.toString().replace(folder + File.separator, "").replace("\r\n", "\n");
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
