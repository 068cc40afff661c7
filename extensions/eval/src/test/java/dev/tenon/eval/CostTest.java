package dev.tenon.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.react.ReActAgent;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.Prices;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import org.junit.jupiter.api.Test;

class CostTest extends Fixture {
  private static final String TWO_ROWS = "question,answer\na,A\nb,B\n";

  @Test
  void aRowWhoseCostIsNotKnownIsNotTakenForFree() throws Exception {
    ChatModel model =
        ScriptedModel.saying("A")
            .then((request, call) -> ChatReply.of(Message.assistant("B"), Usage.NONE))
            .withPrices(Prices.of(5_000, 10_000));

    Report report = evaluation(ReActAgent.builder(model).build(), write("d.csv", TWO_ROWS)).run();

    assertThat(report.usage().cost()).isEmpty();
    assertThat(report.summary())
        .contains("Cost:     at least 0.1, since it is not known for 1 of the rows");
    assertThat(output("workflow_output.json").findValuesAsText("workflow_cost"))
        .containsExactly("0.1");
  }

  @Test
  void withoutPricesNoCostIsShown() throws Exception {
    assertThat(evaluation(shouting, write("d.csv", TWO_ROWS)).run().summary())
        .doesNotContain("Cost:", "Judging:");
    assertThat(output("workflow_output.json").findValues("workflow_cost")).isEmpty();
  }
}
