package dev.tenon.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;

/**
 * One embedder's vectors of one length, in a file for each text. A file ends with a hash of its
 * vector and of all that it is kept under, so one that is damaged, misplaced or half written counts
 * as missing, and processes need no locks.
 */
public final class VectorCache {
  private static final int HASH_BYTES = 16;

  private final String owner;
  private final Path folder;
  private final int length;
  private boolean hasWarned;

  public VectorCache(Path root, String embedder, int length) {
    this.owner = hex(length + " " + embedder);
    this.folder = root.resolve(owner);
    this.length = length;
  }

  public Optional<float[]> get(String text) {
    Path file = folder.resolve(hex(text));
    try {
      if (Files.size(file) != (long) length * Float.BYTES + HASH_BYTES) {
        return Optional.empty();
      }
      byte[] stored = Files.readAllBytes(file);
      float[] vector = new float[length];
      ByteBuffer.wrap(Arrays.copyOf(stored, length * Float.BYTES)).asFloatBuffer().get(vector);
      return Arrays.equals(stored, sealed(text, vector)) ? Optional.of(vector) : Optional.empty();
    } catch (IOException missing) {
      return Optional.empty();
    }
  }

  /** Keeps the vector if it can. The first failure is logged. */
  public void put(String text, float[] vector) {
    try {
      Files.write(Files.createDirectories(folder).resolve(hex(text)), sealed(text, vector));
    } catch (IOException e) {
      if (!hasWarned) {
        hasWarned = true;
        System.getLogger("dev.tenon")
            .log(
                System.Logger.Level.WARNING,
                "Vectors cannot be kept in " + folder + ", so a restart embeds them again: " + e);
      }
    }
  }

  private byte[] sealed(String text, float[] vector) {
    ByteBuffer numbers = ByteBuffer.allocate(vector.length * Float.BYTES);
    numbers.asFloatBuffer().put(vector);
    byte[] seal = hash(owner + text, numbers.array());
    return ByteBuffer.allocate(numbers.capacity() + HASH_BYTES).put(numbers).put(seal).array();
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(hash(text, new byte[0]));
  }

  private static byte[] hash(String text, byte[] more) {
    // As chars, since UTF-8 has one byte for every lone surrogate.
    ByteBuffer chars = ByteBuffer.allocate(text.length() * Character.BYTES);
    chars.asCharBuffer().put(text);
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(chars);
      return Arrays.copyOf(digest.digest(more), HASH_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-256", e);
    }
  }
}
