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
import java.nio.file.StandardOpenOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Writes an evaluation's files. It replaces or deletes a file only if it wrote that file and nobody
 * has changed it since, which it knows from a list of digests. Any other file in its way is
 * renamed.
 */
final class OutputFolder {
  private static final String LIST = ".tenon-files.json";
  private static final JsonFactory JSON = new JsonFactory();

  private final Path folder;
  private final Path dataset;
  private final Consumer<String> warn;
  private final ObjectNode digests = Json.object();
  private final Set<String> written = new HashSet<>();

  @FunctionalInterface
  private interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  OutputFolder(Path folder, Path dataset, Consumer<String> warn) throws IOException {
    this.folder = folder;
    this.dataset = dataset;
    this.warn = warn;
    Path list = folder.resolve(LIST);
    if (Files.isRegularFile(list)
        && Json.tryParse(new String(Files.readAllBytes(list), UTF_8)).orElse(null)
            instanceof ObjectNode known) {
      digests.setAll(known);
    }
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

  private boolean isOurs(Path file) throws IOException {
    return digests.has(nameOf(file))
        && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        && !(Files.exists(dataset) && Files.isSameFile(file, dataset))
        && digestOf(file).equals(digests.path(nameOf(file)).asText());
  }

  private void moveAside(Path file) throws IOException {
    Path aside = folder.resolve(nameOf(file) + ".bak");
    for (int n = 2; Files.exists(aside, LinkOption.NOFOLLOW_LINKS); n++) {
      aside = folder.resolve(nameOf(file) + ".bak" + n);
    }
    Files.move(file, aside);
    warn.accept(file + " was in the way, and is kept as " + nameOf(aside) + ".");
  }

  private void saveList() throws IOException {
    replace(folder.resolve(LIST), out -> out.write(Json.write(digests).getBytes(UTF_8)));
  }

  /** A reader sees the old file or the new one, never a part. */
  private void replace(Path file, Content content) throws IOException {
    Path draft = folder.resolve(".tenon-" + UUID.randomUUID() + ".tmp");
    try {
      try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW)) {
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
