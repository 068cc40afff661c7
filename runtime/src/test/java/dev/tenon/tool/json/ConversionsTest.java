package dev.tenon.tool.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneOffset;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class ConversionsTest {
  @Test
  void anOffsetKeepsItsSecondsOrIsRefused() {
    ZoneOffset offset = ZoneOffset.of("+01:00:30");
    boolean jdkKeepsSeconds = TimeZone.getTimeZone(offset).getRawOffset() == 3_630_000;

    if (jdkKeepsSeconds) {
      assertThat(Conversions.timeZone(offset).getRawOffset()).isEqualTo(3_630_000);
    } else {
      assertThatThrownBy(() -> Conversions.timeZone(offset)).hasMessageContaining("whole minutes");
    }
  }
}
