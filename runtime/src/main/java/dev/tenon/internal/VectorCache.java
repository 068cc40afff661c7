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

  // Hardware and batching move a vector a little. This is a cosine of 0.995.
  private static final double MOST_SQUARED_DRIFT = 0.01;

  private final Path root;
  private final int length;
  private String owner;
  private boolean hasWarned;

  /**
   * The probe is the embedder's vector of a fixed text, made just now. A name may come to stand for
   * another model, on a server or a hub, so what is kept counts only while the probe stays put.
   */
  public VectorCache(Path root, String embedder, float[] probe) {
    this.root = root;
    length = probe.length;
    owner = hex(length + " " + embedder);
    Optional<float[]> first = get("").filter(kept -> isNear(kept, probe));
    if (first.isEmpty()) {
      put("", probe);
    }
    owner = HexFormat.of().formatHex(hash(owner, bytesOf(first.orElse(probe))));
  }

  public Optional<float[]> get(String text) {
    Path file = root.resolve(owner).resolve(hex(text));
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
    Path folder = root.resolve(owner);
    try {
      Files.write(Files.createDirectories(folder).resolve(hex(text)), sealed(text, vector));
    } catch (IOException e) {
      if (!hasWarned) {
        hasWarned = true;
        System.getLogger("dev.tenon")
            .log(
                System.Logger.Level.WARNING,
                "Vectors cannot be kept in " + root + ", so a restart embeds them again: " + e);
      }
    }
  }

  private static boolean isNear(float[] kept, float[] fresh) {
    double drift = 0;
    double size = 0;
    for (int i = 0; i < kept.length; i++) {
      drift += Math.pow(kept[i] - fresh[i], 2);
      size += Math.pow(kept[i], 2);
    }
    return drift <= MOST_SQUARED_DRIFT * size;
  }

  private byte[] sealed(String text, float[] vector) {
    byte[] numbers = bytesOf(vector);
    byte[] seal = hash(owner + text, numbers);
    return ByteBuffer.allocate(numbers.length + HASH_BYTES).put(numbers).put(seal).array();
  }

  private static byte[] bytesOf(float[] vector) {
    ByteBuffer numbers = ByteBuffer.allocate(vector.length * Float.BYTES);
    numbers.asFloatBuffer().put(vector);
    return numbers.array();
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
