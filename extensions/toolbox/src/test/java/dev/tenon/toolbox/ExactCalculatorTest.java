package dev.tenon.toolbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Json;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExactCalculatorTest {
  private static final Toolset TOOLS = ExactCalculatorToolset.of(new ExactCalculator());

  private static ToolResult calculate(String expression) {
    return TOOLS.call("calculate", "{\"expression\":" + Json.quote(expression) + "}");
  }

  @ParameterizedTest
  @CsvSource({
    "0.1 + 0.2, 0.3",
    "(10 - 9) * 7, 7",
    "1 / 3 * 3, 1",
    "-10 / 6, (-5/3)",
    "8 / 4 / 2 - 1 - 1, -1",
    "2 ^ 3 ^ 2, 512",
    "2 ** -2 * 4, 1",
    "1 - 2^2, -3",
    "(-2)^3 − -1, -7",
    "(-1)^99999999999999, -1",
    "0^0, 1",
    "round(47 / 6) * 2, 16",
    "round(-2.5) + round(1 / 3), -3",
    "20% * 150 + 150 * 2.5%, 33.75",
    "80 * (1 - 25%), 60",
    "400 * (3% + 5%), 32",
    "100 + 20% * 100, 120",
    "6 × .5 ÷ 1e2, 0.03",
    "12345678901234567.89 * 100, 1234567890123456789",
    "2^100, 1267650600228229401496703205376",
  })
  void itIsExact(String expression, String result) {
    assertThat(calculate(expression).text()).isEqualTo(result);
  }

  @ParameterizedTest
  @CsvSource({
    "1 / (2 - 2), divides by zero",
    "0 ^ -1, divides by zero",
    "2 ^ 0.5, whole number",
    "-2 ^ 2, (-a)^b",
    "9 ^ 9 ^ 9, 1000 digits",
    "10 ^ 1000, 1000 digits",
    "1e999999999, 1000 digits",
    "1e99999999999, 1000 digits",
    "'1,000', at character 2",
    "2 (3), an operator",
    "100 + 20%, a * (1 + 20%)",
    "2 * 50 - (20%), a * (1 + 20%)",
    "10 % -3, an operator",
    "10%3, an operator",
    "sqrt(4), sqrt",
    "'round(1.25, 1)', closing parenthesis",
    "'7.5 exactly, or 8 if rounded * 3', an operator",
    "(1 + 2, closing parenthesis",
    "'', the end",
  })
  void itSaysWhatItCannotDo(String expression, String words) {
    ToolResult result = calculate(expression);

    assertThat(result.isError()).isTrue();
    assertThat(result.text()).contains(words);
  }

  @Test
  void lengthAndNestingAreLimited() {
    assertThat(calculate("(".repeat(5000)).text()).contains("nested");
    assertThat(calculate("round(".repeat(1000)).text()).contains("nested");
    assertThat(calculate("1^".repeat(4000) + "1").text()).contains("nested");
    assertThat(calculate("1+".repeat(5001)).text()).contains("characters long");
  }

  @Test
  void itRoundsOnlyWhenAsked() {
    assertThat(TOOLS.call("calculate", "{\"expression\":\"2/3\",\"decimals\":3}").text())
        .isEqualTo("0.667");
    assertThat(TOOLS.call("calculate", "{\"expression\":\"1\",\"decimals\":-1}").text())
        .contains("from 0 to 1000");
  }

  @ParameterizedTest
  @CsvSource({"45 / 6, '7.5 exactly, or 8 if rounded'", "45 / 5, 9"})
  void noDecimalsNeverHidesAFraction(String expression, String result) {
    String arguments = "{\"expression\":" + Json.quote(expression) + ",\"decimals\":0}";

    assertThat(TOOLS.call("calculate", arguments).text()).isEqualTo(result);
  }

  @Test
  void aResultCanBePutIntoTheNextExpression() {
    Random random = new Random(1);
    for (int i = 0; i < 200; i++) {
      int top = random.nextInt(1, 2000) * (random.nextBoolean() ? 1 : -1);
      int bottom = random.nextInt(1, 50);

      String quotient = calculate(top + "/" + bottom).text();

      assertThat(calculate(top + "/" + quotient).text()).isEqualTo(Integer.toString(bottom));
    }
  }
}
