package dev.tenon.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import okhttp3.Response;

/** Fetches one file so that it appears whole and checked, or not at all. */
final class Download {
  private static final int MOST_FRUITLESS_TRIES = 3;
  private static final int SHA_256_DIGITS = 64;

  private final Hub.File file;
  private final Path part;
  private final ProgressBar bar;
  private final long before;

  private Download(Hub.File file, Path part, ProgressBar bar) {
    this.file = file;
    this.part = part;
    this.bar = bar;
    this.before = bar.done();
  }

  static Path into(Path folder, Hub hub, Hub.File file, ProgressBar bar) throws IOException {
    String name = file.path().substring(file.path().lastIndexOf('/') + 1);
    if (!name.matches("\\w[\\w.+ -]*")) {
      throw new IOException("the file name " + Json.quote(name) + " is not safe to write");
    }
    if (!file.hash().matches("[0-9a-f]{40}|[0-9a-f]{64}")) {
      throw new IOException(
          "the hub gives no checksum for " + name + ". A gated model needs a token in HF_TOKEN");
    }
    Path target = folder.resolve(name);
    // The hash in the name keeps a new revision from being appended to part of an old one.
    Download download = new Download(file, folder.resolve(file.hash() + ".part"), bar);
    if (!Files.exists(target) || !download.isIntact(target)) {
      download.fetch(hub);
      commit(download.part, target);
    }
    bar.show(download.before + file.size());
    return target;
  }

  /** Gives a finished file its name, once it is safely on disk. */
  static Path commit(Path part, Path target) throws IOException {
    try (FileChannel channel = FileChannel.open(part, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    return Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
  }

  private void fetch(Hub hub) throws IOException {
    if (!Files.exists(part)) {
      Files.createFile(part);
    }
    long missing = file.size() - Files.size(part);
    if (missing > Files.getFileStore(part).getUsableSpace()) {
      throw new IOException(
          "the disk of " + part.getParent() + " has no room for " + missing / 1_000_000 + " MB");
    }
    long furthest = Files.size(part);
    int fruitless = 0;
    while (Files.size(part) < file.size()) {
      Optional<IOException> broken = hub.read(file, Files.size(part), this::append);
      fruitless = Files.size(part) > furthest ? 0 : fruitless + 1;
      furthest = Math.max(furthest, Files.size(part));
      if (fruitless == MOST_FRUITLESS_TRIES) {
        throw new IOException(
            "the download of %s broke off (%s). Run again to resume it"
                .formatted(file.path(), broken.map(Texts::messageOf).orElse("it ended early")),
            broken.orElse(null));
      }
    }
    if (!isIntact(part)) {
      Files.delete(part);
      throw new IOException(
          file.path() + " does not match its checksum, and was discarded. Run again to fetch it");
    }
  }

  /** Keeps what arrives, and returns what broke the transfer, if anything did. */
  private Optional<IOException> append(Response response) throws IOException {
    boolean resumed = response.code() == 206;
    long size = resumed ? Files.size(part) : 0;
    InputStream in = response.body().byteStream();
    try (OutputStream out =
        Files.newOutputStream(
            part, resumed ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING)) {
      byte[] buffer = new byte[1 << 16];
      while (size < file.size()) {
        int count = in.read(buffer, 0, (int) Math.min(buffer.length, file.size() - size));
        if (count < 0) {
          break;
        }
        out.write(buffer, 0, count);
        size += count;
        bar.show(before + size);
      }
      return Optional.empty();
    } catch (IOException broken) {
      return Optional.of(broken);
    }
  }

  private boolean isIntact(Path content) throws IOException {
    boolean large = file.hash().length() == SHA_256_DIGITS;
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance(large ? "SHA-256" : "SHA-1");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has both", e);
    }
    if (!large) {
      digest.update(("blob " + file.size() + "\0").getBytes(UTF_8));
    }
    try (InputStream in = new DigestInputStream(Files.newInputStream(content), digest)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return HexFormat.of().formatHex(digest.digest()).equals(file.hash());
  }
}
