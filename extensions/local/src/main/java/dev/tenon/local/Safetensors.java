package dev.tenon.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The tensors of a folder's safetensors files. */
final class Safetensors {
  /** A vector or a matrix, with its rows one after another from {@code offset} on. */
  record Tensor(String name, Path file, long offset, String type, int rows, int columns) {
    int rowBytes() {
      return columns * (type.equals("F32") ? Float.BYTES : Short.BYTES);
    }

    float[] readRow(FileChannel channel, int row) throws IOException {
      ByteBuffer bytes = read(channel, offset + (long) row * rowBytes(), rowBytes());
      float[] values = new float[columns];
      if (type.equals("F32")) {
        bytes.asFloatBuffer().get(values);
      } else {
        short[] halves = new short[columns];
        bytes.asShortBuffer().get(halves);
        boolean truncated = type.equals("BF16");
        for (int i = 0; i < columns; i++) {
          values[i] = truncated ? Float.intBitsToFloat(halves[i] << 16) : Halves.toFloat(halves[i]);
        }
      }
      for (float value : values) {
        if (!Float.isFinite(value)) {
          throw new IOException(name + " holds a value that is not a number");
        }
      }
      return values;
    }
  }

  private static final int LARGEST_HEADER = 16 << 20;

  private final Map<String, Tensor> tensors = new HashMap<>();

  Safetensors(Path folder) throws IOException {
    for (String name : ModelFiles.weights(ModelFiles.in(folder))) {
      index(folder.resolve(name));
    }
  }

  long weights() {
    return tensors.values().stream().mapToLong(one -> (long) one.rows() * one.columns()).sum();
  }

  boolean has(String name) {
    return tensors.containsKey(name);
  }

  /** The tensor, if it has the shape that the model's configuration implies. */
  Tensor get(String name, int rows, int columns) throws IOException {
    Tensor tensor = tensors.get(name);
    if (tensor == null) {
      throw new IOException("its weights lack " + name);
    }
    if (tensor.rows() != rows || tensor.columns() != columns) {
      throw new IOException(
          "%s is %s by %s, but config.json makes it %s by %s"
              .formatted(name, tensor.rows(), tensor.columns(), rows, columns));
    }
    if (!Set.of("F32", "F16", "BF16").contains(tensor.type())) {
      throw new IOException(
          name + " is stored as " + tensor.type() + ", and only F32, F16 and BF16 are converted");
    }
    if (tensor.offset() + (long) rows * tensor.rowBytes() > Files.size(tensor.file())) {
      throw new IOException(tensor.file().getFileName() + " is cut short");
    }
    return tensor;
  }

  private void index(Path file) throws IOException {
    IOException damaged =
        new IOException(
            file.getFileName()
                + " is not a whole safetensors file. In a Git clone, run \"git lfs pull\"");
    try (FileChannel channel = FileChannel.open(file)) {
      long length = channel.size() < Long.BYTES ? 0 : read(channel, 0, Long.BYTES).getLong();
      if (length <= 0 || length > Math.min(LARGEST_HEADER, channel.size() - Long.BYTES)) {
        throw damaged;
      }
      String text = UTF_8.decode(read(channel, Long.BYTES, (int) length)).toString();
      JsonNode header = Json.tryParse(text).orElseThrow(() -> damaged);
      for (Map.Entry<String, JsonNode> entry : header.properties()) {
        JsonNode shape = entry.getValue().path("shape");
        long start = entry.getValue().path("data_offsets").path(0).asLong(-1);
        if ((shape.size() == 1 || shape.size() == 2) && start >= 0 && start < 1L << 60) {
          tensors.put(
              entry.getKey(),
              new Tensor(
                  entry.getKey(),
                  file,
                  Long.BYTES + length + start,
                  entry.getValue().path("dtype").asText(),
                  shape.size() == 1 ? 1 : shape.path(0).asInt(),
                  shape.path(shape.size() - 1).asInt()));
        }
      }
    }
  }

  private static ByteBuffer read(FileChannel channel, long position, int count) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, position + bytes.position()) < 0) {
        throw new EOFException("a safetensors file is cut short");
      }
    }
    return bytes.flip();
  }
}
