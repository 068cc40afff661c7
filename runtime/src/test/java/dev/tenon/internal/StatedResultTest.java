package dev.tenon.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.tool.ToolResult;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatedResultTest {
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
    ToolResult result = StatedResult.read(stated);
    assertThat(result.text()).isEqualTo(text);
    assertThat(result.json()).isEqualTo(json);
  }
}
