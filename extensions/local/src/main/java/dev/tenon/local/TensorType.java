package dev.tenon.local;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The forms in which a conversion stores weights, by their numbers in GGUF. */
enum TensorType {
  F32(0, 1, Float.BYTES),
  F16(1, 1, Short.BYTES),
  /** Blocks of 32 weights, each a signed byte that the block's scale multiplies. */
  Q8_0(8, 32, Short.BYTES + 32),
  /** Blocks of 32 weights, each one of the sixteen steps from -8 to 7 of the block's scale. */
  Q4_0(2, 32, Short.BYTES + 16);

  final int number;
  private final int blockSize;
  private final int blockBytes;

  TensorType(int number, int blockSize, int blockBytes) {
    this.number = number;
    this.blockSize = blockSize;
    this.blockBytes = blockBytes;
  }

  boolean fits(int columns) {
    return columns % blockSize == 0;
  }

  int rowBytes(int columns) {
    return columns / blockSize * blockBytes;
  }

  byte[] encode(float[] row) {
    ByteBuffer out = ByteBuffer.allocate(rowBytes(row.length)).order(ByteOrder.LITTLE_ENDIAN);
    for (int at = 0; at < row.length; at += blockSize) {
      switch (this) {
        case F32 -> out.putFloat(row[at]);
        case F16 -> out.putShort(Halves.of(row[at]));
        case Q8_0 -> Blocks.putEightBits(row, at, out);
        case Q4_0 -> Blocks.putFourBits(row, at, out);
      }
    }
    return out.array();
  }
}
