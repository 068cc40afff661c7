package dev.tenon.local;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The forms in which a conversion stores weights, by their numbers in GGUF. Nothing is quantised:
 * eight bits are faster, but change what a small model says.
 */
enum TensorType {
  F32(0, Float.BYTES),
  F16(1, Short.BYTES);

  final int number;
  private final int width;

  TensorType(int number, int width) {
    this.number = number;
    this.width = width;
  }

  int rowBytes(int columns) {
    return columns * width;
  }

  byte[] encode(float[] row) {
    ByteBuffer out = ByteBuffer.allocate(rowBytes(row.length)).order(ByteOrder.LITTLE_ENDIAN);
    for (float value : row) {
      switch (this) {
        case F32 -> out.putFloat(value);
        case F16 -> out.putShort(Halves.of(value));
      }
    }
    return out.array();
  }
}
