package dev.tenon.tests.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.model.Usage;
import dev.tenon.peers.Vendor;
import org.junit.jupiter.api.Test;

class VendorUsageTest {
  @Test
  void thinkingThatOnlyTheTotalCountsIsOutputButACacheIsNot() {
    assertThat(Vendor.GEMINI.usage(10, 2, 40, 0, 0)).isEqualTo(Usage.of(10, 30));
    assertThat(Vendor.BEDROCK.usage(10, 2, 40, 28, 0))
        .isEqualTo(Usage.of(38, 2).withCachedTokens(28));
  }
}
