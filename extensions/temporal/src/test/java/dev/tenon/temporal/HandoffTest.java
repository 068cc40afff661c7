package dev.tenon.temporal;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import io.temporal.client.WorkflowOptions;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HandoffTest {
  @RegisterExtension static final Cluster cluster = new Cluster();

  @Test
  void aRunWaitsAfterItsHandoffsAndTheHolderKeepsTheConversation() {
    AtomicInteger refunds = new AtomicInteger();
    Toolset refund =
        Toolset.of(
            ToolSpec.builder("refund").requiresApproval(true).build(),
            (arguments, context) -> ToolResult.ofText("R-" + refunds.incrementAndGet()));
    ScriptedModel model =
        ScriptedModel.saying("billing")
            .thenCalls("transfer_to_refunds", "{}")
            .thenCalls("refund", "{}")
            .thenSays("Refunded.")
            .thenSays("Today.")
            .thenCalls("transfer_to_front", "{}")
            .thenSays("billing")
            .thenSays("Anything else?");
    AtomicReference<Agent> front = new AtomicReference<>();
    Agent last =
        ReActAgent.builder(model)
            .name("refunds")
            .tools(refund)
            .handoff("front", front::get)
            .build();
    Agent billing =
        ReActAgent.builder(model).name("billing").description("Bills").handoffs(last).build();
    front.set(RouterAgent.builder(model).name("front").branch(billing).build());
    Agent desk = SequentialAgent.builder().name("desk").then(front.get()).maxHistory(0).build();
    WorkflowOptions options = cluster.serve(TemporalAgents.builder(desk));
    Function<String, TemporalRun> start =
        input ->
            TemporalRun.start(
                cluster.client(), options, "desk", Task.of(input).withConversation("c"));

    TemporalRun first = start.apply("Refund A7");
    assertThatRun(first.await()).ended(Outcome.Status.WAITING);
    first.approve(first.waiting().get(0).id(), "ada");

    assertThat(first.await().holder()).contains("front/billing/refunds");
    assertThatRun(start.apply("When?").await()).answered("Today.").askedModel(1);
    assertThat(start.apply("And my bill?").await().answeredBy()).isEqualTo("billing");
    assertThat(refunds).hasValue(1);
  }
}
