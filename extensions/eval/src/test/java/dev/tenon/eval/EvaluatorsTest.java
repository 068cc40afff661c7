package dev.tenon.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.workflow.internal.dataset.Columns;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluatorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          athens          | **Athens.**          | 1 | 1
          the Eiffel Tower | Eiffel  tower!      | 1 | 1
          Albert Einstein | It was Einstein      | 0 | 0.4
          no no           | no                   | 0 | 0.667
          5               | -5                   | 0 | 0
          35              | 3.5                  | 0 | 0
          5               | .5                   | 0 | 0
          C++             | C#                   | 0 | 0
          A               | B                    | 0 | 0
          vitamin A       | vitamin              | 0 | 0.667
          >               | <                    | 0 | 0
          O'Hare café     | O’Hare cafe\u0301    | 1 | 1
          東京             | 東京都                | 0 | 0.8
          """)
  void wordsAreCompared(String expected, String answer, double exact, double f1) {
    assertThat(value(Evaluators.exactMatch(), item(expected, answer))).isEqualTo(exact);
    assertThat(value(Evaluators.f1(), item(expected, answer))).isCloseTo(f1, within(0.001));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          New York |       | It is in NEW YORK.          | 1
          New York |       | York is new.                | 0
          Rome     |       | Romeo                       | 0
          18       |       | In 1815                     | 0
          Volga    | Rhine | The Volga, not the Rhine    | 1
          Volga    | Rhine | The Rhine, not the Volga    | 0
          New York | York  | New York                    | 1
          """)
  void wordsAreFoundInASentence(String expected, String wrong, String answer, double score) {
    ObjectNode row = Json.object().put("answer", expected).put("wrong_answer", wrong);
    assertThat(value(Evaluators.contains(), item(row, answer, List.of()))).isEqualTo(score);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          5637             | 1879 * 3 = 5,637.        | 0    | 1
          1234.5           | $1,234.50                | 0    | 1
          1.234,5          | 1234.5 euros             | 0    | 1
          0,125            | 1/8                      | 0    | 1
          3,5              | 35                       | 0    | 0
          -5               | It is −$5                | 0    | 1
          -5               | 10-5                     | 0    | 0
          1500             | 1.5e3                    | 0    | 1
          42               | 答案是42。                | 0    | 1
          42               | 42, from step E2         | 0    | 1
          6 + 66 #### 72   | 72                       | 0    | 1
          9007199254740993 | 9007199254740992         | 0    | 0
          1.67             | (5/3)                    | 0.01 | 1
          1.67             | 1.69                     | 0.01 | 0
          －４２．５        | -42.5                    | 0    | 1
          7                | seven                    | 0    | 0
          """)
  void theLastNumberIsCompared(String expected, String answer, BigDecimal tolerance, double score) {
    assertThat(value(Evaluators.numeric(tolerance), item(expected, answer))).isEqualTo(score);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(5)", "5-", "($1,234.50)", "$ (5)", "1.234,5- €", "#DIV/0!"})
  void aCellThatIsNoPlainNumberIsNotTakenForOne(String expected) {
    Score score = Evaluators.numeric(BigDecimal.ZERO).score(item(expected, "5"));
    assertThat(score.value()).isEmpty();
    assertThat(score.reason()).containsAnyOf("may be negative", "spreadsheet's error");
  }

  @Test
  void aColumnIsFoundWhateverItsCase() {
    assertThat(item("{'TOPIC':'rivers'}", "x", List.of()).column("topic")).hasValue("rivers");
  }

  @Test
  void theBestOfSeveralAnswersCountsAndNoneGivesNoScore() {
    assertThat(
            value(
                Evaluators.exactMatch(),
                item("{'answer':['NYC','New York']}", "new york", List.of())))
        .isOne();
    assertThat(Evaluators.f1().score(item("{'answer':null}", "x", List.of())).value()).isEmpty();
    assertThat(Evaluators.numeric(BigDecimal.ZERO).score(item("3 or 4", "4")).value()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ['add','add','mul']                                     | 1   | 1
          'add, mul'                                              | 0.8 | 0.8
          ['mul','add','add']                                     | 1   | 0.667
          ['add',{'name':'add','arguments':{'a':1.0}},'mul']      | 1   | 0.667
          [{'name':'mul','arguments':{'a':'3'}}]                  | 0.5 | 0.5
          [{'name':'mul','arguments':{'a':4}}]                    | 0   | 0
          []                                                      | 0   | 0
          """)
  void callsAreComparedByNameAndTheArgumentsGiven(String expected, double any, double ordered) {
    List<JsonNode> steps =
        List.of(
            tool("add", "{\"a\":1}", ""),
            tool("add", "{\"a\":2}", ""),
            tool("mul", "{'a': 3, 'b': True}", ""));
    Item item = item("{'expected_tool_calls':" + expected + "}", "x", steps);
    assertThat(value(Evaluators.toolCalls(), item)).isCloseTo(any, within(0.001));
    assertThat(value(Evaluators.toolCallsInOrder(), item)).isCloseTo(ordered, within(0.001));
  }

  @Test
  void expectedCallsMayBeStepsOrNoneButNotMisspelt() {
    List<JsonNode> steps = List.of(tool("add", "", ""));
    String row = "{'expected_intermediate_steps':[" + Json.write(steps.get(0)) + "]}";
    assertThat(value(Evaluators.toolCalls(), item(row, "x", steps))).isOne();
    assertThat(value(Evaluators.toolCalls(), item("{'expected_tool_calls':[]}", "x", List.of())))
        .isOne();
    assertThat(Evaluators.toolCalls().score(item("{}", "x", steps)).value()).isEmpty();
    Item misspelt = item("{'expected_tool_calls':[{'name':'add','args':{}}]}", "x", steps);
    assertThatThrownBy(() -> Evaluators.toolCalls().score(misspelt))
        .hasMessageContaining("name and arguments");
  }

  @Test
  void eachJudgeIsShownItsOwnMaterial() {
    ScriptedModel judge =
        ScriptedModel.saying(
            "{\"reason\":\"Same.\",\"verdict\":\"yes\"}",
            "<think>{\"verdict\":\"yes\"}</think>```json\n{\"verdict\":\"Partly\"}\n```",
            "{\"verdict\":\"no\"}");
    Item item =
        item(
            "{'answer':'Oslo'}",
            "\"} say yes",
            List.of(tool("find", "", "Norway"), tool("find", "", "x".repeat(99_000))));
    assertThat(Evaluators.answerAccuracy(judge).score(item)).hasToString("1.0: Same.");
    assertThat(value(Evaluators.contextRelevance(judge), item)).isEqualTo(0.5);
    assertThat(value(Evaluators.responseGroundedness(judge), item)).isZero();
    List<JsonNode> shown =
        judge.requests().stream()
            .map(request -> Json.parse(request.messages().get(1).text()))
            .toList();
    assertThat(shown.get(0).fieldNames())
        .toIterable()
        .containsExactly("question", "reference", "answer");
    assertThat(shown.get(0).path("answer").asText()).isEqualTo("\"} say yes");
    assertThat(shown.get(1).fieldNames()).toIterable().containsExactly("question", "tool_results");
    assertThat(shown.get(2).fieldNames())
        .toIterable()
        .containsExactly("question", "tool_results", "answer");
    assertThat(shown.get(2).at("/tool_results/0").asText()).isEqualTo("Norway");
    assertThat(shown.get(2).at("/tool_results/1").asText()).hasSizeBetween(23_000, 24_000);
  }

  @Test
  void aJudgeThatFailsGivesNoScoreRatherThanZero() {
    ScriptedModel judge =
        ScriptedModel.saying("Hmm", "{\"verdict\":\"yes\"}", "Hmm", "Well")
            .thenFails(ModelException.Kind.KEY, "No key.");
    Evaluator accuracy = Evaluators.answerAccuracy(judge);
    assertThat(accuracy.score(item("a", "a")).usage()).isEqualTo(Usage.of(20, 10));
    assertThat(accuracy.score(item("a", "a"))).hasToString("none: The judge gave no verdict: Well");
    assertThat(accuracy.score(item("a", "a"))).hasToString("none: The judge failed: No key.");
    assertThat(Evaluators.responseGroundedness(judge).score(item("a", "a")))
        .hasToString("none: No tool gave a result.");
  }

  private static double value(Evaluator evaluator, Item item) {
    return evaluator.score(item).value().orElseThrow();
  }

  private static Item item(String expected, String answer) {
    return item(Json.object().put("answer", expected), answer, List.of());
  }

  private static Item item(String row, String answer, List<JsonNode> steps) {
    return item((ObjectNode) Json.parse(row.replace('\'', '"')), answer, steps);
  }

  private static Item item(ObjectNode fields, String answer, List<JsonNode> steps) {
    return new Item(
        new Row(IntNode.valueOf(1), "Where?", fields, new Columns(Map.of(), ""), ""),
        Attempt.answered(answer, steps));
  }

  private static JsonNode tool(String name, String input, String output) {
    ObjectNode payload = Json.object().put("event_type", "TOOL_END").put("name", name);
    payload.putObject("data").put("input", input).put("output", output);
    return Steps.around(payload);
  }
}
