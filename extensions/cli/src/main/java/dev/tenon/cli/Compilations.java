package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.internal.Texts;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Keeps compiled tools under a digest of all that went into them, since javac takes seconds to
 * start.
 */
record Compilations(Terminal terminal) {
  private static final String WARNINGS = "warnings.txt";
  private static final Duration KEPT = Duration.ofDays(30);

  /** The folder with the classes of these sources. The compiler's warnings are shown each time. */
  Path classesOf(List<Path> paths, List<Path> classPath) {
    Map<Object, SourceFile> distinct = new LinkedHashMap<>();
    paths.stream()
        .map(SourceFile::new)
        .forEach(source -> distinct.putIfAbsent(source.toUri(), source));
    List<SourceFile> sources = List.copyOf(distinct.values());
    try {
      Path cache = cacheFolder();
      Path classes = cache.resolve(digestOf(sources, classPath));
      if (!Files.exists(classes.resolve(WARNINGS))) {
        compileInto(classes, cache, sources, classPath);
        removeUnused(cache);
      }
      Files.setLastModifiedTime(classes, FileTime.from(Instant.now()));
      if (terminal.shows(Terminal.Level.WARNING)) {
        terminal.err().print(Texts.visible(Files.readString(classes.resolve(WARNINGS))));
      }
      return classes;
    } catch (IOException e) {
      throw new UsageException("The tools could not be compiled: " + e, e);
    }
  }

  private static void compileInto(
      Path classes, Path cache, List<SourceFile> sources, List<Path> classPath) throws IOException {
    Path draft = Files.createTempDirectory(cache, "draft");
    try {
      Files.writeString(draft.resolve(WARNINGS), Javac.compile(sources, classPath, draft));
      Files.move(draft, classes, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // Another process may have compiled the same sources meanwhile.
      if (!Files.exists(classes.resolve(WARNINGS))) {
        throw e;
      }
    } finally {
      remove(draft);
    }
  }

  private Path cacheFolder() throws IOException {
    Path folder = terminal.cacheFolder().resolve("tools");
    try {
      if (Files.isWritable(Files.createDirectories(folder))) {
        return folder;
      }
    } catch (IOException e) {
      terminal.warn(
          "Compiled tools cannot be kept in "
              + folder
              + ". Set TENON_CACHE to a folder that can be written.");
    }
    Path temporary = Files.createTempDirectory("tenon-tools");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(temporary)));
    return temporary;
  }

  private static String digestOf(List<SourceFile> sources, List<Path> classPath) {
    StringBuilder all = new StringBuilder(Runtime.version().toString());
    sources.forEach(
        source ->
            all.append('\0')
                .append(source.getName())
                .append('\0')
                .append(source.getCharContent(true)));
    Stream<Path> own =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry -> !entry.isEmpty())
            .map(Path::of);
    Stream.concat(own, classPath.stream())
        .flatMap(
            entry ->
                Files.isDirectory(entry)
                    ? ToolPaths.filesIn(entry, ".class").stream()
                    : Stream.of(entry))
        .map(Path::toFile)
        .forEach(
            file ->
                all.append('\0')
                    .append(file.getAbsolutePath())
                    .append('\0')
                    .append(file.length())
                    .append('\0')
                    .append(file.lastModified()));
    return UUID.nameUUIDFromBytes(all.toString().getBytes(UTF_8)).toString();
  }

  private static void removeUnused(Path cache) throws IOException {
    long oldest = Instant.now().minus(KEPT).toEpochMilli();
    try (Stream<Path> entries = Files.list(cache)) {
      entries
          .filter(entry -> entry.toFile().lastModified() < oldest)
          .filter(entry -> entry.getFileName().toString().matches("[0-9a-f-]{36}|draft\\d+"))
          .forEach(Compilations::remove);
    }
  }

  private static void remove(Path folder) {
    try (Stream<Path> walk = Files.walk(folder)) {
      walk.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException | UncheckedIOException goneAlready) {
      // Nothing is left to remove.
    }
  }
}
