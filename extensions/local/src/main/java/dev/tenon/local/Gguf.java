package dev.tenon.local;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import okio.BufferedSource;
import okio.ByteString;
import okio.Okio;

/**
 * The header of a GGUF file. It is read before the engine sees the file, because the engine gives
 * no reason for a refusal, and stops the process on some kinds of damage.
 */
final class Gguf {
  static final String MAGIC = "GGUF";
  static final int ALIGNMENT = 32;
  static final int UINT32 = 4;
  static final int INT32 = 5;
  static final int FLOAT32 = 6;
  static final int BOOL = 7;
  static final int STRING = 8;
  static final int ARRAY = 9;

  static final int NORMAL_TOKEN = 1;
  static final int UNKNOWN_TOKEN = 2;
  static final int CONTROL_TOKEN = 3;
  static final int ADDED_TOKEN = 4;
  static final int UNUSED_TOKEN = 5;

  private static final int MOST_ITEMS = 1 << 22;
  private static final int MOST_LAYERS = 512;
  private static final int LARGEST_HEADER = 256 << 20;

  private final Map<String, Object> values = new HashMap<>();
  private long weights;
  private boolean fullMatrices;

  private Gguf() {}

  static Gguf read(Path file) throws IOException {
    try (BufferedSource in = Okio.buffer(Okio.source(file))) {
      if (!in.rangeEquals(0, ByteString.encodeUtf8(MAGIC))) {
        throw new IOException(
            "it is not a GGUF file. For safetensors, name the folder; in a Git clone, run \"git lfs"
                + " pull\"");
      }
      Gguf header = new Gguf();
      header.parse(new Reader(in), Files.size(file));
      header.check();
      return header;
    } catch (EOFException e) {
      throw new IOException("the file is cut short", e);
    }
  }

  String architecture() {
    return text("general.architecture");
  }

  /** How many weights this file holds, times the files of a model that is split. */
  long weights() {
    return weights * Math.max(1, number("split.count", 1));
  }

  /** Whether any matrix is stored in 32 bits. Vectors always are. */
  boolean hasFullMatrices() {
    return fullMatrices;
  }

  String text(String key) {
    return values.get(key) instanceof String text ? text : "";
  }

  long number(String key, long otherwise) {
    return values.get(key) instanceof Long number ? number : otherwise;
  }

  List<?> list(String key) {
    return values.get(key) instanceof List<?> list ? list : List.of();
  }

  private void parse(Reader in, long fileSize) throws IOException {
    in.skip(MAGIC.length());
    long version = in.number(4);
    if (version != 2 && version != 3) {
      throw new IOException("it is GGUF version " + version + ", and only 2 and 3 are read");
    }
    int tensors = in.count();
    int keys = in.count();
    for (int i = 0; i < keys; i++) {
      values.put(in.string(), in.value((int) in.number(4)));
    }
    long lastOffset = 0;
    for (int i = 0; i < tensors; i++) {
      in.skip(in.count());
      long size = 1;
      long dimensions = in.number(4);
      for (long left = dimensions; left > 0; left--) {
        size *= in.number(8);
      }
      weights += size;
      long type = in.number(4);
      fullMatrices |= dimensions > 1 && type == TensorType.F32.number;
      lastOffset = Math.max(lastOffset, in.number(8));
    }
    // The engine itself refuses a file that ends inside its last tensor.
    if (lastOffset > fileSize - in.position) {
      throw new EOFException();
    }
  }

  private void check() throws IOException {
    if (text("tokenizer.chat_template").isEmpty()) {
      throw new IOException("it has no chat template. Choose an instruction-tuned model");
    }
    int tokens = list("tokenizer.ggml.tokens").size();
    long layers = number(architecture() + ".block_count", 0);
    if (tokens == 0
        || list("tokenizer.ggml.token_type").size() != tokens
        || new HashSet<>(list("tokenizer.ggml.tokens")).size() != tokens
        || layers < 1
        || layers > MOST_LAYERS
        || number(architecture() + ".context_length", 0) < 1) {
      throw damaged();
    }
  }

  private static IOException damaged() {
    return new IOException("its header is damaged");
  }

  private static final class Reader {
    private final BufferedSource in;
    private long position;

    Reader(BufferedSource in) {
      this.in = in;
    }

    /** Every scalar is read as its bits, since only whole numbers and booleans are used. */
    Object value(int type) throws IOException {
      return switch (type) {
        case 0, 1, BOOL -> number(1);
        case 2, 3 -> number(2);
        case UINT32, INT32, FLOAT32 -> number(4);
        case 10, 11, 12 -> number(8);
        case STRING -> string();
        case ARRAY -> array();
        default -> throw damaged();
      };
    }

    List<Object> array() throws IOException {
      int type = (int) number(4);
      if (type == ARRAY) {
        throw damaged();
      }
      List<Object> items = new ArrayList<>();
      for (int left = count(); left > 0; left--) {
        items.add(value(type));
      }
      return items;
    }

    String string() throws IOException {
      return in.readUtf8(advance(count()));
    }

    int count() throws IOException {
      long count = number(8);
      if (count < 0 || count > MOST_ITEMS) {
        throw damaged();
      }
      return (int) count;
    }

    long number(int bytes) throws IOException {
      advance(bytes);
      long value = 0;
      for (int i = 0; i < bytes; i++) {
        value |= (in.readByte() & 0xffL) << (8 * i);
      }
      return value;
    }

    void skip(long bytes) throws IOException {
      in.skip(advance(bytes));
    }

    private long advance(long bytes) throws IOException {
      position += bytes;
      if (position > LARGEST_HEADER) {
        throw damaged();
      }
      return bytes;
    }
  }
}
