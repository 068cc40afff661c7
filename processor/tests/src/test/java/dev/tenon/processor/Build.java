package dev.tenon.processor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.tool.Toolset;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** A compilation into a folder, and the toolsets that came of it. */
final class Build {
  /** The compilers that the processor is held to. */
  enum Compiler {
    JAVAC,
    ECJ
  }

  static final String CLASS_PATH = System.getProperty("java.class.path");

  private final Path folder;
  private final List<String> sources = new ArrayList<>();
  private final List<Path> libraries = new ArrayList<>();
  private final List<String> options = new ArrayList<>();
  private List<String> processors = List.of(TenonProcessor.class.getName());
  private Compiler compiler = Compiler.JAVAC;
  private ClassLoader loader;

  Build(Path folder) {
    this.folder = folder;
  }

  Build source(String name, String text) {
    try {
      Path file = folder.resolve("src").resolve(name.replace('.', '/') + ".java");
      Files.createDirectories(file.getParent());
      sources.add(Files.writeString(file, text).toString());
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Build library(Path classes) {
    libraries.add(classes);
    return this;
  }

  Build with(Compiler other) {
    compiler = other;
    return this;
  }

  Build options(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  /** With none named, no processor runs. */
  Build processors(String... names) {
    processors = List.of(names);
    return this;
  }

  Path classes() {
    return folder.resolve("classes");
  }

  /** Compiles, and fails on any error or warning. */
  Build succeed() {
    assertThat(run()).isEmpty();
    return this;
  }

  /** Compiles, and gives all that the compiler printed. */
  String run() {
    String path =
        Stream.concat(libraries.stream().map(Path::toString), Stream.of(CLASS_PATH))
            .collect(joining(File.pathSeparator));
    List<String> arguments = new ArrayList<>(List.of("-encoding", "UTF-8", "-cp", path));
    arguments.addAll(List.of("-d", made("classes"), "-s", made("generated")));
    arguments.addAll(
        processors.isEmpty()
            ? List.of("-proc:none")
            : List.of("-processor", String.join(",", processors)));
    arguments.addAll(
        compiler == Compiler.JAVAC
            ? List.of("-Xlint:all,-processing,-path", "-Xmaxerrs", "999")
            : List.of("-17", "-nowarn"));
    arguments.addAll(options);
    arguments.addAll(sources);
    StringWriter printed = new StringWriter();
    PrintWriter out = new PrintWriter(printed, true);
    String[] line = arguments.toArray(String[]::new);
    boolean passed =
        compiler == Compiler.JAVAC
            ? ToolProvider.findFirst("javac").orElseThrow().run(out, out, line) == 0
            : BatchCompiler.compile(line, out, out, null);
    return printed + (passed ? "" : "The compilation failed.");
  }

  /** The generated sources by their paths. */
  Map<String, String> generated() throws IOException {
    Path root = folder.resolve("generated");
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(root)) {
      for (Path file : all.filter(one -> one.toString().endsWith(".java")).toList()) {
        files.put(
            root.relativize(file).toString().replace(File.separatorChar, '/'),
            Files.readString(file));
      }
    }
    return files;
  }

  Class<?> load(String name) throws Exception {
    if (loader == null) {
      List<URL> urls = new ArrayList<>(List.of(classes().toUri().toURL()));
      for (Path library : libraries) {
        urls.add(library.toUri().toURL());
      }
      loader = new URLClassLoader(urls.toArray(URL[]::new), Build.class.getClassLoader());
    }
    return loader.loadClass(name);
  }

  /** Calls {@code of} on a generated class, with a new instance for each parameter. */
  Toolset toolset(String name) throws Exception {
    var of =
        Arrays.stream(load(name).getMethods())
            .filter(method -> method.getName().equals("of"))
            .findFirst()
            .orElseThrow();
    List<Object> instances = new ArrayList<>();
    for (Class<?> type : of.getParameterTypes()) {
      instances.add(instance(type.getName()));
    }
    return (Toolset) of.invoke(null, instances.toArray());
  }

  Object instance(String name) throws Exception {
    var constructor = load(name).getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  private String made(String name) {
    try {
      return Files.createDirectories(folder.resolve(name)).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
