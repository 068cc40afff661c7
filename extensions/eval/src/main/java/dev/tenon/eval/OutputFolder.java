package dev.tenon.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Writes an evaluation's files, and keeps other evaluations out until it is closed. It moves,
 * replaces or deletes a file only if it wrote that file and nobody has changed it since, which it
 * knows from a list of digests. Any other file in its way is renamed.
 */
final class OutputFolder implements AutoCloseable {
  static final String ANSWERS = "workflow_output.json";
  static final String CONFIG = "config_effective.yml";
  static final String METADATA = "config_metadata.json";
  static final String ROUTING = "routing_report.json";
  private static final String LIST = ".tenon-files.json";
  private static final JsonFactory JSON = new JsonFactory();

  private final Path folder;
  private final Path dataset;
  private final Consumer<String> warn;
  private final FolderLock lock;
  private final ObjectNode digests = Json.object();
  private final Set<String> written = new HashSet<>();

  @FunctionalInterface
  private interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  OutputFolder(Path folder, Path dataset, Consumer<String> warn) throws IOException {
    this.folder = OwnerOnly.createFolder(folder);
    this.dataset = dataset;
    this.warn = warn;
    this.lock = new FolderLock(folder);
    try {
      readList();
      ownFiles().forEach(this::keepToOwner);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** Whether this is the file of answers that the folder has. */
  static boolean hasAnswersIn(Path folder, Path file) throws IOException {
    return isSame(folder.resolve(ANSWERS), file);
  }

  Path path() {
    return folder;
  }

  /** The files that evaluations wrote and nobody has changed, with their list. */
  List<Path> results() throws IOException {
    List<Path> results = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        if (isUnchanged(file)) {
          results.add(file);
        }
      }
    }
    if (!results.isEmpty()) {
      results.add(folder.resolve(LIST));
    }
    return results;
  }

  /** The results, and then the journal. */
  List<Path> ownFiles() throws IOException {
    List<Path> files = results();
    if (Files.isRegularFile(folder.resolve(Journal.NAME), LinkOption.NOFOLLOW_LINKS)) {
      files.add(folder.resolve(Journal.NAME));
    }
    return files;
  }

  /** Moves these of its own files away. The dataset is copied, since resuming will need it. */
  void moveOut(List<Path> files, Path other) throws IOException {
    for (Path file : files) {
      Path target = other.resolve(nameOf(file));
      if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
        moveAside(target);
      }
      if (isSame(file, dataset)) {
        Files.copy(file, target, StandardCopyOption.COPY_ATTRIBUTES);
      } else {
        Files.move(file, target);
      }
    }
    readList();
  }

  /** Makes the other folder's evaluation this one's. */
  void takeOver(OutputFolder other) throws IOException {
    other.moveOut(other.ownFiles(), folder);
    readList();
  }

  void write(String name, String text) throws IOException {
    write(name, out -> out.write(text.getBytes(UTF_8)));
  }

  void write(String name, JsonNode json) throws IOException {
    write(
        name,
        out -> {
          try (JsonGenerator generator = JSON.createGenerator(out).useDefaultPrettyPrinter()) {
            Json.write(json, generator);
            generator.writeRaw('\n');
          }
        });
  }

  private void write(String name, Content content) throws IOException {
    Path file = folder.resolve(name);
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isOurs(file)) {
      moveAside(file);
    }
    replace(file, content);
    written.add(name);
    digests.put(name, digestOf(file));
    saveList();
  }

  /** Deletes what earlier evaluations wrote and this one did not, such as a dropped evaluator's. */
  void deleteStale() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        if (!written.contains(nameOf(file)) && isOurs(file)) {
          Files.delete(file);
        }
      }
    }
    digests.retain(written);
    saveList();
  }

  @Override
  public void close() {
    lock.close();
  }

  private boolean isOurs(Path file) throws IOException {
    return !isSame(file, dataset) && isUnchanged(file);
  }

  private boolean isUnchanged(Path file) throws IOException {
    return digests.has(nameOf(file))
        && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        && digestOf(file).equals(digests.path(nameOf(file)).asText());
  }

  private static boolean isSame(Path one, Path other) throws IOException {
    return Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other);
  }

  private void keepToOwner(Path file) {
    try {
      OwnerOnly.restrict(file);
    } catch (IOException e) {
      warn.accept("Others can read " + file + ", and that cannot be changed.");
    }
  }

  private void moveAside(Path file) throws IOException {
    Path aside = file.resolveSibling(nameOf(file) + ".bak");
    for (int n = 2; Files.exists(aside, LinkOption.NOFOLLOW_LINKS); n++) {
      aside = file.resolveSibling(nameOf(file) + ".bak" + n);
    }
    Files.move(file, aside);
    warn.accept(file + " was in the way, and is kept as " + nameOf(aside) + ".");
  }

  private void readList() throws IOException {
    digests.removeAll();
    Path list = folder.resolve(LIST);
    if (Files.isRegularFile(list)
        && Json.tryParse(new String(Files.readAllBytes(list), UTF_8)).orElse(null)
            instanceof ObjectNode known) {
      digests.setAll(known);
    }
  }

  private void saveList() throws IOException {
    replace(folder.resolve(LIST), out -> out.write(Json.write(digests).getBytes(UTF_8)));
  }

  /** A reader sees the old file or the new one, never a part. */
  private void replace(Path file, Content content) throws IOException {
    Path draft = folder.resolve(".tenon-" + UUID.randomUUID() + ".tmp");
    try {
      try (OutputStream out = Files.newOutputStream(OwnerOnly.createFile(draft))) {
        content.writeTo(out);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }

  private static String digestOf(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      new DigestInputStream(in, digest).transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }
}
