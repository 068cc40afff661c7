package dev.tenon.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads other modules' sources, since not all of them are built before this one. */
final class Sources {
  private static final Path ROOT = Path.of(System.getProperty("tenon.root"));
  private static final Pattern IMPORT =
      Pattern.compile("import (?:static )?(dev\\.tenon[a-z.]*)\\.[A-Z]");

  private Sources() {}

  static List<Path> modulesIn(String folder) throws IOException {
    try (Stream<Path> modules = Files.list(ROOT.resolve(folder))) {
      return modules.filter(module -> Files.exists(module.resolve("src/main/java"))).toList();
    }
  }

  /** The packages of Tenon that the module imports. */
  static Set<String> imports(Path module) throws IOException {
    Set<String> packages = new HashSet<>();
    try (Stream<Path> files = Files.walk(module.resolve("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        IMPORT
            .matcher(Files.readString(file))
            .results()
            .forEach(found -> packages.add(found.group(1)));
      }
    }
    return packages;
  }
}
