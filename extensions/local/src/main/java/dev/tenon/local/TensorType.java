package dev.tenon.local;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The forms in which a conversion stores weights, by their numbers in GGUF. */
enum TensorType {
  F32(0),
  F16(1),
  /** Blocks of 32 signed bytes, each with a scale. */
  Q8_0(8);

  static final int BLOCK = 32;

  final int number;

  TensorType(int number) {
    this.number = number;
  }

  int rowBytes(int columns) {
    return switch (this) {
      case F32 -> columns * Float.BYTES;
      case F16 -> columns * Short.BYTES;
      case Q8_0 -> columns / BLOCK * (Short.BYTES + BLOCK);
    };
  }

  byte[] encode(float[] row) {
    ByteBuffer out = ByteBuffer.allocate(rowBytes(row.length)).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < row.length; i += this == Q8_0 ? BLOCK : 1) {
      switch (this) {
        case F32 -> out.putFloat(row[i]);
        case F16 -> out.putShort(Halves.of(row[i]));
        case Q8_0 -> putBlock(row, i, out);
      }
    }
    return out.array();
  }

  private static void putBlock(float[] row, int start, ByteBuffer out) {
    float largest = 0;
    for (int i = start; i < start + BLOCK; i++) {
      largest = Math.max(largest, Math.abs(row[i]));
    }
    float scale = largest / Byte.MAX_VALUE;
    float inverse = scale < Float.MIN_NORMAL ? 0 : 1 / scale;
    out.putShort(Halves.of(scale));
    for (int i = start; i < start + BLOCK; i++) {
      int size = Math.round(Math.abs(row[i] * inverse));
      out.put((byte) (row[i] < 0 ? -size : size));
    }
  }
}
