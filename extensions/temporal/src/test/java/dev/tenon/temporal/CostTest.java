package dev.tenon.temporal;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ModelException;
import dev.tenon.model.Prices;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CostTest {
  @RegisterExtension static final Cluster cluster = new Cluster();

  /** A scripted reply has 10 tokens in and 5 out, and so costs 0.1. */
  private static final Prices DIME = Prices.of(5_000, 10_000);

  /** Its tool runs an agent on a worker, and then it wants to answer. */
  private static Agent asking(ChatModel inner, Prices prices) {
    Agent helper = ReActAgent.builder(inner).name("helper").build();
    Toolset tool =
        Toolset.of(
            ToolSpec.builder("ask").readOnly(true).build(),
            (arguments, context) ->
                ToolResult.ofText(helper.run(Task.of("q").withContext(context)).text()));
    ChatModel model = ScriptedModel.calling("ask", "{}").thenSays("Done");
    Agent stage = ReActAgent.builder(model.withPrices(prices)).tools(tool).build();
    return SequentialAgent.builder().then(stage).name("desk").maxCost(0.2).build();
  }

  @Test
  void anAgentInsideAToolIsCountedAndNewPricesLeaveTheHistoryAlone() throws Exception {
    TemporalRun run = cluster.start(asking(ScriptedModel.saying("Hi").withPrices(DIME), DIME));

    Outcome outcome = run.await();

    assertThatRun(outcome).ended(Status.COST_LIMIT, "0.2");
    assertThat(outcome.cost()).contains(new BigDecimal("0.2"));
    cluster.replay(run, asking(ScriptedModel.saying(), Prices.of(0, 0)));
  }

  @Test
  void anAgentInsideAToolThatHasNoPricesStopsTheRun() {
    Outcome outcome = cluster.start(asking(ScriptedModel.saying("Hi"), DIME)).await();

    assertThatRun(outcome).ended(Status.COST_LIMIT, "no prices");
    assertThat(outcome.cost()).isEmpty();
  }

  @Test
  void aGuardrailsAgentIsCounted() {
    Agent judge = ReActAgent.builder(ScriptedModel.saying("Fine").withPrices(DIME)).build();
    Agent agent =
        ReActAgent.builder(ScriptedModel.saying("Hi").withPrices(DIME))
            .name("desk")
            .answerGuardrail(
                (text, context) ->
                    Verdict.rewrite(judge.run(Task.of(text).withContext(context)).text()))
            .build();

    assertThat(cluster.start(agent).await().cost()).contains(new BigDecimal("0.2"));
  }

  @Test
  void anAttemptThatFailedAndWasRetriedIsPaidFor() {
    ChatModel model =
        ScriptedModel.saying()
            .then(
                (request, call) -> {
                  throw new ModelException(
                      ModelException.Kind.BAD_REPLY, "Broken.", Usage.of(10, 5), null);
                })
            .thenSays("Hi");

    Outcome outcome =
        cluster.start(ReActAgent.builder(model.withPrices(DIME)).name("desk").build()).await();

    assertThatRun(outcome).answered("Hi");
    assertThat(outcome.cost()).contains(new BigDecimal("0.2"));
  }
}
