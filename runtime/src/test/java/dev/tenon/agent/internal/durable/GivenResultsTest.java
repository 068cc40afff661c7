package dev.tenon.agent.internal.durable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tenon.tool.ToolResult;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GivenResultsTest {
  private static final Map<String, String> SCHEMAS =
      Map.of(
          "any",
          "{}",
          "int",
          "{'type':'integer'}",
          "enum",
          "{'type':'string','enum':['OK','LATE']}",
          "date",
          "{'type':'string','format':'date'}",
          "void",
          "{'type':'null'}",
          "string",
          "{'type':['string','null']}",
          "receipt",
          "{'type':'object','properties':{'sum':{'type':'number'}},'required':['sum'],'additionalProperties':false}");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          string  | {"a": 1}       | "{\\"a\\": 1}"
          string  | 007            | "007"
          string  | 42             | "42"
          receipt | {"Sum": 1.10}  | {"sum":1.10}
          receipt | it was paid    | "it was paid"
          receipt | null           | null
          receipt | [ticket 1] ok  | "[ticket 1] ok"
          void    | done           | "done"
          any     | {"a": 1}       | {"a": 1}
          any     | [not JSON      | "[not JSON"
          """)
  void aResultIsReadAsTheToolWouldGiveIt(String returns, String stated, String json) {
    assertThat(fit(stated, returns).json()).isEqualTo(json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          receipt | {"sun": 1} | Did you mean sum?
          receipt | {"sum": 1  | cut off
          receipt | 7          | expected an object
          void    | [1]        | expected null
          """)
  void jsonThatDoesNotFitIsRefused(String returns, String stated, String why) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> fit(stated, returns))
        .withMessageContaining(why);
  }

  @ParameterizedTest
  @CsvSource({"string, \"abc\"", "string, null", "enum, \"OK\"", "date, \"2030-01-31\"", "int, 7"})
  void aToolsOwnResultIsUnchanged(String returns, String json) {
    assertThat(fit(ToolResult.ofJson(json), returns).json()).isEqualTo(json);
  }

  @ParameterizedTest
  @CsvSource({"enum, \"NOPE\"", "enum, 42", "date, [1]", "int, null"})
  void aScalarThatDoesNotFitIsRefused(String returns, String json) {
    assertThatIllegalArgumentException().isThrownBy(() -> fit(ToolResult.ofJson(json), returns));
  }

  private static ToolResult fit(String stated, String returns) {
    return fit(ToolResult.parse(stated), returns);
  }

  private static ToolResult fit(ToolResult given, String returns) {
    return GivenResults.fit(given, SCHEMAS.get(returns).replace('\'', '"'));
  }
}
