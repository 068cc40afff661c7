package dev.tenon.local;

import dev.tenon.internal.ModelSize;
import java.util.Arrays;
import java.util.Optional;

/** How many bits a conversion keeps of each weight. */
enum Precision {
  F16(TensorType.F16, TensorType.F16),
  Q8_0(TensorType.Q8_0, TensorType.Q8_0),
  Q4_0(TensorType.Q4_0, TensorType.Q8_0);

  /** For most matrices. */
  final TensorType bulk;

  /** For the vocabulary, keys and values, which are small and suffer most from rounding. */
  final TensorType delicate;

  Precision(TensorType bulk, TensorType delicate) {
    this.bulk = bulk;
    this.delicate = delicate;
  }

  static Optional<Precision> named(String variant) {
    return Arrays.stream(values()).filter(one -> one.name().equalsIgnoreCase(variant)).findAny();
  }

  /**
   * Eight bits change what a very small model says, and four spoil the reasoning of a small one.
   */
  static Precision usualFor(long weights) {
    return ModelSize.of(weights) == ModelSize.TINY ? F16 : Q8_0;
  }
}
