package dev.tenon.cli;

import static java.util.stream.Collectors.joining;

import dev.tenon.internal.Texts;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Loads what {@code --tools} names: source files, source folders, class folders and jars. */
final class ToolPaths {
  private static final int MOST_FILES = 100_000;
  private static final Pattern NOT_THE_USERS =
      Pattern.compile(
          "(.*/)?(\\.[^/]+|src/test|target/generated-[^/]+|build/generated)/.*|(.*/)?(\\.[^/]*|module-info\\.java)");

  private ToolPaths() {}

  static ToolClasses load(List<Path> paths, Terminal terminal) {
    ToolClasses tools = new ToolClasses(terminal);
    if (paths.isEmpty()) {
      return tools;
    }
    Set<Path> sources = new LinkedHashSet<>();
    List<Path> classPath = new ArrayList<>();
    for (Path path : paths) {
      List<Path> found = sourcesIn(path);
      sources.addAll(found);
      if (found.isEmpty()) {
        classPath.add(path);
        if (Files.isDirectory(path) && filesIn(path, ".class").isEmpty()) {
          classPath.addAll(filesIn(path, ".jar"));
        }
      }
    }
    if (!sources.isEmpty()) {
      classPath.add(
          0, new Compilations(terminal).classesOf(List.copyOf(sources), List.copyOf(classPath)));
    }
    ClassLoader loader = loaderOf(classPath);
    // Libraries find their plug-ins, such as JDBC drivers, through this loader.
    Thread.currentThread().setContextClassLoader(loader);
    tools.addFunctionTypes(loader, type -> loader.equals(type.getClassLoader()));
    tools.addToolsets(loader, classPath);
    if (tools.isEmpty()) {
      throw new UsageException(
          "No tools could be loaded from "
              + paths.stream().map(Path::toString).collect(joining(", "))
              + ". "
              + (sources.isEmpty()
                  ? "Classes must be compiled with tenon-processor, and a class folder must be the root of its packages."
                  : "A tool is a method with @Tool, in a class with a constructor that takes no arguments."));
    }
    return tools;
  }

  static ClassLoader loaderOf(List<Path> classPath) {
    List<URL> urls = new ArrayList<>();
    for (Path path : classPath) {
      try {
        urls.add(path.toUri().toURL());
      } catch (MalformedURLException e) {
        throw new UsageException(path + " cannot be put on a class path.", e);
      }
    }
    return new URLClassLoader(urls.toArray(URL[]::new), ToolPaths.class.getClassLoader());
  }

  /** The files in a jar or folder, as sorted paths from its root with slashes. */
  static List<String> entriesOf(Path root) {
    if (Files.isDirectory(root)) {
      return filesIn(root, "").stream().map(file -> slashed(root, file)).toList();
    }
    try (ZipFile jar = new ZipFile(root.toFile())) {
      return jar.stream().map(ZipEntry::getName).sorted().toList();
    } catch (IOException e) {
      throw new UsageException(
          root + " is not a .java file, a folder or a jar that can be read.", e);
    }
  }

  /** The files with this ending, at any depth, sorted. */
  static List<Path> filesIn(Path folder, String ending) {
    try (Stream<Path> walk = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> all = walk.limit(MOST_FILES + 1).toList();
      if (all.size() > MOST_FILES) {
        throw new UsageException(
            folder + " holds more than 100,000 files. Name a folder further down.");
      }
      return all.stream()
          .filter(file -> file.toString().endsWith(ending) && Files.isRegularFile(file))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new UsageException(folder + " cannot be read: " + Texts.messageOf(e), e);
    }
  }

  private static List<Path> sourcesIn(Path path) {
    if (!Files.exists(path)) {
      throw new UsageException("--tools: there is no file or folder " + path + ".");
    }
    if (!Files.isDirectory(path)) {
      return path.toString().endsWith(".java") ? List.of(path) : List.of();
    }
    return filesIn(path, ".java").stream()
        .filter(
            file ->
                !NOT_THE_USERS.matcher(slashed(path, file)).matches()
                    && !SourceFile.isGenerated(file))
        .toList();
  }

  private static String slashed(Path root, Path file) {
    return root.relativize(file).toString().replace(File.separatorChar, '/');
  }
}
