package dev.tenon.toolbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.tool.ToolContext;
import dev.tenon.tool.Toolset;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CurrentTimeTest {
  private static final Toolset TOOLS =
      CurrentTimeToolset.of(
          new CurrentTime(
              Clock.fixed(Instant.parse("2026-07-01T23:30:00.5Z"), ZoneId.of("Europe/Paris"))));

  @Test
  void theClocksZoneIsTheDefault() {
    assertThat(TOOLS.call("current_datetime", "").text())
        .isEqualTo(
            "{\"dateTime\":\"2026-07-02T01:30:00+02:00\",\"dayOfWeek\":\"THURSDAY\",\"zone\":\"Europe/Paris\"}");
  }

  @Test
  void theCallersZoneComesBeforeTheClocks() {
    ToolContext context = ToolContext.of(ZoneId.class, ZoneId.of("Asia/Tokyo"));

    assertThat(TOOLS.call("current_datetime", "", context).text()).contains("08:30:00+09:00");
  }

  @ParameterizedTest
  @CsvSource({
    "america/new york, 2026-07-01T19:30:00-04:00",
    "+05:30, 2026-07-02T05:00:00+05:30",
    "'', Europe/Paris",
    "Mars, no time zone named"
  })
  void anotherZoneMayBeNamed(String zone, String expected) {
    assertThat(TOOLS.call("current_datetime", "{\"zone\":\"" + zone + "\"}").text())
        .contains(expected);
  }
}
