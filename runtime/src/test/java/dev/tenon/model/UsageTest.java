package dev.tenon.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UsageTest {
  @Test
  void aNegativeCountIsNone() {
    assertThat(Usage.of(-1, 7).withCachedTokens(-1).withReasoningTokens(-1))
        .isEqualTo(Usage.of(0, 7));
  }

  @Test
  void aSumNeverShrinks() {
    Usage absurd = Usage.of(Long.MAX_VALUE, Long.MAX_VALUE);
    assertThat(absurd.plus(absurd).totalTokens()).isPositive().isEqualTo(absurd.totalTokens());
  }
}
