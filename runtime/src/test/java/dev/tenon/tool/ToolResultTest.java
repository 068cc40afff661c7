package dev.tenon.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.tool.ToolResult.Failure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolResultTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          it went through               | it went through               | "it went through"
          7 were sent                   | 7 were sent                   | "7 were sent"
          "42"                          | 42                            | "42"
          42                            | 42                            | 42
          {"id":12345678901234567890.0} | {"id":12345678901234567890.0} | {"id":12345678901234567890.0}
          null                          | done                          | null
          ''                            | ''                            | ""
          """)
  void jsonIsItsValueAndAnythingElseIsAString(String stated, String text, String json) {
    ToolResult result = ToolResult.parse(stated);
    assertThat(result.text()).isEqualTo(text);
    assertThat(result.json()).isEqualTo(json);
  }

  @Test
  void aToolRanUnlessItsCallWasRefused() {
    assertThat(ToolResult.done().ran()).isTrue();
    assertThat(Failure.values())
        .filteredOn(failure -> ToolResult.error(failure, "no").ran())
        .containsExactly(Failure.FAILED, Failure.TIMED_OUT, Failure.UNWRITABLE_RESULT);
  }
}
