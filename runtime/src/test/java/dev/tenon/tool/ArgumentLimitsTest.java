package dev.tenon.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.tool.ToolResult.Failure;
import org.junit.jupiter.api.Test;

/** The limits on arguments, which generated tools and those made from a schema share. */
class ArgumentLimitsTest {
  private static final Toolset ECHO =
      Toolset.of(
          ToolSpec.builder("f")
              .inputSchema(
                  """
                  {"type":"object","properties":{"any":{},"numbers":{"type":"array","items":{"type":"integer"}}},
                   "additionalProperties":false}""")
              .build(),
          (arguments, context) -> ToolResult.ofJson(arguments));

  private static ToolResult any(String json) {
    return ECHO.call("f", "{\"any\":" + json + "}");
  }

  @Test
  void nestingIsLimitedToAHundredLevels() {
    assertThat(any("[".repeat(99) + "]".repeat(99)).isError()).isFalse();
    assertThat(any("[".repeat(100) + "]".repeat(100)).text()).contains("more than 100 levels");
    assertThat(any("[".repeat(1_000_000)).text()).contains("more than 100 levels");
  }

  @Test
  void nestingInsideAStringCountsToo() {
    assertThat(ECHO.call("f", "{\"numbers\":\"" + "[".repeat(100) + "]".repeat(100) + "\"}").text())
        .contains("more than 100 levels");
  }

  @Test
  void sizeIsLimitedTo16MiBOfUtf8() {
    int room = (16 << 20) - "{\"any\":\"\"}".length();

    assertThat(any('"' + "a".repeat(room) + '"').isError()).isFalse();
    assertThat(any('"' + "a".repeat(room - 1) + "\u00e9\"").text()).contains("more than 16 MiB");
  }

  @Test
  void aNumberIsLimitedToAThousandDigits() {
    assertThat(any("9".repeat(1000)).text()).contains("9".repeat(1000));
    assertThat(any("9".repeat(1001)).text())
        .contains("any: expected a number of at most 1000 digits")
        .hasSizeLessThan(300);
    assertThat(any("9".repeat(5_000_000)).text()).contains("at most 1000 digits");
  }

  @Test
  void twentyFaultsAreListedAndTheRestAreMentioned() {
    String twenty = ECHO.call("f", "{\"numbers\":[" + "true,".repeat(19) + "true]}").text();
    String more = ECHO.call("f", "{\"numbers\":[" + "true,".repeat(100_000) + "true]}").text();

    assertThat(twenty).endsWith("numbers[19]: expected an integer, but got true.");
    assertThat(more).isEqualTo(twenty + "\nThere are more faults than these.");
  }

  @Test
  void aByteOrderMarkAndWindowsLineEndsAreNoFault() {
    assertThat(ECHO.call("f", "\uFEFF{\r\n\"any\": 1\r\n}\r\n").text()).isEqualTo("{\"any\":1}");
  }

  @Test
  void everyCutOfValidArgumentsIsRefusedWithoutAWordOnJacksonsSettings() {
    String whole = "{\"any\":{\"a\":[1.5e3,true,null,\"x\\u00e9\\n\"]},\"numbers\":[-1]}";

    for (int end = 1; end < whole.length(); end++) {
      ToolResult result = ECHO.call("f", whole.substring(0, end));

      assertThat(result.failure()).as(whole.substring(0, end)).contains(Failure.BAD_ARGUMENTS);
      assertThat(result.text()).doesNotContain("Feature", "Source:");
    }
    assertThat(ECHO.call("f", "{/* c */}").text() + any("NaN").text() + any("[1}").text())
        .doesNotContain("Feature", "Source:");
  }
}
