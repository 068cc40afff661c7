package dev.tenon.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.model.Cancellation;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import okio.Buffer;

/** Writes a GGUF file of version 3, a few rows of weights at a time. */
final class GgufWriter {
  /** Which row of the source goes at each place. */
  interface RowOrder {
    int sourceOf(int row);
  }

  private record Entry(Safetensors.Tensor source, TensorType type, RowOrder order) {
    long bytes() {
      return (long) source.rows() * type.rowBytes(source.columns());
    }
  }

  private static final int ROWS_AT_ONCE = 128;

  private final Buffer metadata = new Buffer();
  private final Buffer index = new Buffer();
  private final List<Entry> tensors = new ArrayList<>();
  private int keys;
  private long dataBytes;

  void put(String key, int value) {
    key(key, Gguf.UINT32).writeIntLe(value);
  }

  void put(String key, float value) {
    key(key, Gguf.FLOAT32).writeIntLe(Float.floatToIntBits(value));
  }

  void put(String key, boolean value) {
    key(key, Gguf.BOOL).writeByte(value ? 1 : 0);
  }

  void put(String key, String value) {
    string(key(key, Gguf.STRING), value);
  }

  void put(String key, List<String> values) {
    key(key, Gguf.ARRAY).writeIntLe(Gguf.STRING).writeLongLe(values.size());
    values.forEach(value -> string(metadata, value));
  }

  void put(String key, int[] values) {
    key(key, Gguf.ARRAY).writeIntLe(Gguf.INT32).writeLongLe(values.length);
    Arrays.stream(values).forEach(metadata::writeIntLe);
  }

  void add(String name, Safetensors.Tensor source, TensorType type, RowOrder order) {
    string(index, name);
    if (source.rows() == 1) {
      index.writeIntLe(1).writeLongLe(source.columns());
    } else {
      index.writeIntLe(2).writeLongLe(source.columns()).writeLongLe(source.rows());
    }
    index.writeIntLe(type.number).writeLongLe(dataBytes);
    Entry entry = new Entry(source, type, order);
    tensors.add(entry);
    dataBytes += entry.bytes() + padding(entry.bytes()).length;
  }

  void write(Path file, PrintStream progress, Cancellation stop) throws IOException {
    Buffer header = new Buffer();
    header.writeUtf8(Gguf.MAGIC).writeIntLe(3).writeLongLe(tensors.size()).writeLongLe(keys);
    header.writeAll(metadata);
    header.writeAll(index);
    header.write(padding(header.size()));
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 20);
        ProgressBar bar = new ProgressBar(progress, dataBytes)) {
      header.writeTo(out);
      for (Entry entry : tensors) {
        copy(entry, out, stop);
        bar.show(bar.done() + entry.bytes() + padding(entry.bytes()).length);
      }
    }
  }

  private static void copy(Entry entry, OutputStream out, Cancellation stop) throws IOException {
    Safetensors.Tensor source = entry.source();
    try (FileChannel channel = FileChannel.open(source.file())) {
      for (int first = 0; first < source.rows(); first += ROWS_AT_ONCE) {
        Waiting.check(stop);
        List<float[]> rows = new ArrayList<>();
        for (int row = first; row < Math.min(first + ROWS_AT_ONCE, source.rows()); row++) {
          rows.add(source.readRow(channel, entry.order().sourceOf(row)));
        }
        for (byte[] encoded : rows.parallelStream().map(entry.type()::encode).toList()) {
          out.write(encoded);
        }
      }
    }
    out.write(padding(entry.bytes()));
  }

  private Buffer key(String key, int type) {
    keys++;
    string(metadata, key);
    return metadata.writeIntLe(type);
  }

  private static void string(Buffer out, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeLongLe(bytes.length).write(bytes);
  }

  private static byte[] padding(long size) {
    return new byte[Math.floorMod(-size, Gguf.ALIGNMENT)];
  }
}
