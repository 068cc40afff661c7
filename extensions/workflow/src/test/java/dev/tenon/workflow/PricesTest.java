package dev.tenon.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PricesTest extends WorkflowFixture {
  private WorkflowBuilder with(String prices, String maxCost) throws IOException {
    return from(
        """
        llms:
          main: {_type: anthropic, model_name: m, prices: %s}
        functions:
          billing: {_type: chat_completion}
        workflow: {_type: sequential_executor, tool_list: [billing], max_cost: %s}
        """
            .formatted(prices, maxCost));
  }

  @Test
  void aFileWithPricesIsValidWithoutTheModelsKey() throws IOException {
    String all = "{input: 3, output: 15, cached_input: 0.3, cache_write: 3.75}";

    assertThat(warningsOf(with(all, "0.5"))).isEmpty();
    assertThat(warningsOf(with("null", "none"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          null                                   | 1    | anthropic:m of the agent billing has no prices
          {input: 1}                             | 1    | llms.main.prices: output is missing
          {input: -1, output: 1}                 | 1    | llms.main.prices.input: must be a number from 0
          {input: 1, output: .nan}               | 1    | llms.main.prices.output: must be a number from 0
          {input: 1, output: 1e999}              | 1    | llms.main.prices.output: must be a number from 0
          {input: 1, output: 1, cache_writes: 1} | 1    | Did you mean cache_write?
          {input: 1, output: 1}                  | 0    | workflow.max_cost: maxCost must be more than 0
          {input: 1, output: 1}                  | $5   | workflow.max_cost: must be a number from 0
          """)
  void aWrongPriceOrLimitIsOneError(String prices, String maxCost, String error)
      throws IOException {
    assertThat(errorsOf(with(prices, maxCost))).singleElement().asString().contains(error);
  }
}
