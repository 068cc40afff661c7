package dev.tenon.journal;

import dev.tenon.internal.LooseJson;
import dev.tenon.internal.Texts;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * A file's records, without a last line that a crash tore.
 *
 * @param length the bytes that they take up
 */
record Contents(List<String> records, int length, boolean lacksLineEnd) {
  static final long MAX_BYTES = 512L << 20;

  static Contents of(RandomAccessFile file) throws IOException {
    return from(file, 0);
  }

  /** Reads no more of the file's end than it takes to find its last whole record. */
  static Contents endOf(RandomAccessFile file) throws IOException {
    for (long size = 1024; ; size *= 8) {
      long start = Math.max(0, file.length() - Math.min(size, MAX_BYTES));
      Contents end = from(file, start);
      // The first line may have been entered in its middle.
      if (end.records.size() > 1 || start == 0 || size >= MAX_BYTES) {
        return end;
      }
    }
  }

  private static Contents from(RandomAccessFile file, long start) throws IOException {
    long size = Math.max(0, file.length() - start);
    if (size > MAX_BYTES) {
      throw new IOException("it is larger than 512 MiB");
    }
    byte[] bytes = new byte[(int) size];
    file.seek(start);
    int filled = 0;
    // A writer that drops a torn line makes the file shorter meanwhile.
    for (int read = 0; read >= 0 && filled < size; filled += Math.max(0, read)) {
      read = file.read(bytes, filled, bytes.length - filled);
    }
    return parse(bytes, filled);
  }

  private static Contents parse(byte[] bytes, int size) {
    int lastLine = size;
    while (lastLine > 0 && bytes[lastLine - 1] != '\n') {
      lastLine--;
    }
    String last =
        new String(bytes, lastLine, size - lastLine, StandardCharsets.UTF_8).replace("\0", "");
    // Text that no record starts with is not ours to drop, nor is a whole record with damage after
    // it.
    boolean torn = "{\"n\":".startsWith(Texts.head(last, 5)) && LooseJson.at(last, 0).isEmpty();
    int length = torn ? lastLine : size;
    if (!torn) {
      // A power cut can leave zeros in place of the line's end.
      while (length > lastLine && bytes[length - 1] == 0) {
        length--;
      }
    }
    String text = new String(bytes, 0, length, StandardCharsets.UTF_8);
    List<String> lines =
        (text.startsWith("\uFEFF") ? text.substring(1) : text)
            .lines()
            .filter(line -> !line.isBlank())
            .toList();
    return new Contents(lines, length, length > lastLine);
  }
}
