package dev.tenon.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * A record in memory. A large one is compressed, since its run holds the same text while it lasts.
 *
 * @param size what it counts as, in characters
 */
record KeptRecord(int size, Supplier<String> text) {
  private static final int LARGE_CHARS = 2_000_000;

  static KeptRecord of(String record) {
    if (record.length() < LARGE_CHARS) {
      return new KeptRecord(record.length(), () -> record);
    }
    byte[] packed = pack(record);
    return new KeptRecord(packed.length, () -> unpack(packed));
  }

  private static byte[] pack(String record) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write(record.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  private static String unpack(byte[] packed) {
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
