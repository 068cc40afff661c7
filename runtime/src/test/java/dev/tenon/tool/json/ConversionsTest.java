package dev.tenon.tool.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class ConversionsTest {
  @Test
  void anOffsetKeepsItsSecondsOrIsRefused() {
    ZoneOffset offset = ZoneOffset.of("+01:00:30");

    // A later JDK's TimeZone can hold seconds.
    assertThat(offset)
        .satisfiesAnyOf(
            zone -> assertThat(Conversions.timeZone(zone).getRawOffset()).isEqualTo(3_630_000),
            zone ->
                assertThatThrownBy(() -> Conversions.timeZone(zone))
                    .hasMessageContaining("whole minutes"));
  }
}
