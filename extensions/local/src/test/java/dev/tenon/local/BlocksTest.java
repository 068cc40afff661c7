package dev.tenon.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlocksTest {
  /** Reads one block as GGUF defines it. */
  private static float[] decode(TensorType type, byte[] block) {
    float scale = Halves.toFloat(ByteBuffer.wrap(block).order(ByteOrder.LITTLE_ENDIAN).getShort());
    float[] weights = new float[32];
    for (int i = 0; i < 32; i++) {
      int step =
          type == TensorType.Q8_0 ? block[2 + i] : ((block[2 + i % 16] >> (i / 16 * 4)) & 15) - 8;
      weights[i] = scale * step;
    }
    return weights;
  }

  /** Putting the largest weight at the last of sixteen steps, with no search, loses 0.086. */
  @ParameterizedTest
  @CsvSource({"Q8_0, 0.006", "Q4_0, 0.083"})
  void roundingLosesLittle(TensorType type, double mostLost) {
    Random random = new Random(1);
    double error = 0;
    double size = 0;
    for (int block = 0; block < 1000; block++) {
      float[] weights = new float[32];
      for (int i = 0; i < 32; i++) {
        weights[i] = (float) random.nextGaussian() / 50;
      }
      float[] rounded = decode(type, type.encode(weights));
      for (int i = 0; i < 32; i++) {
        error += Math.pow(rounded[i] - weights[i], 2);
        size += Math.pow(weights[i], 2);
      }
    }
    assertThat(Math.sqrt(error / size)).isLessThan(mostLost);
  }

  @ParameterizedTest
  @CsvSource({"Q8_0", "Q4_0"})
  void zerosStayZero(TensorType type) {
    for (float weight : decode(type, type.encode(new float[32]))) {
      assertThat(Math.abs(weight)).isZero();
    }
  }

  @Test
  void aLargerModelKeepsFewerBits() {
    assertThat(Precision.usualFor(135_000_000L)).isEqualTo(Precision.F16);
    assertThat(Precision.usualFor(2_500_000_000L)).isEqualTo(Precision.Q8_0);
  }
}
