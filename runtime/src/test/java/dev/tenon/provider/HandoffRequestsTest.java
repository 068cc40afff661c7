package dev.tenon.provider;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a provider is sent by an agent that lacks the tools of the agent before it. */
class HandoffRequestsTest {
  @AutoClose private final Stub stub = new Stub();

  @ParameterizedTest
  @EnumSource(Wire.class)
  void anAgentWithNoToolsIsSentNoCallsAndNeverTheHolder(Wire wire) {
    ChatModel model = stub.model(wire.model);
    Agent billing =
        Agent.builder(
                model,
                run ->
                    run.ask(ChatRequest.of(Prompts.opening("", run.history(), run.input()))).text())
            .name("billing")
            .build();
    Toolset pay =
        Toolset.of(
            ToolSpec.builder("pay").build(), (arguments, context) -> ToolResult.ofText("R-77"));
    Agent desk = ReActAgent.builder(model).name("desk").tools(pay).handoffs(billing).build();
    stub.send(
        wire.call("{}", Wire.Ending.WHOLE),
        wire.call("transfer_to_billing", "{}", Wire.Ending.WHOLE),
        wire.hi(),
        wire.hi());

    assertThatRun(desk.run(Task.of("Pay").withConversation("c"))).answered("Hi");
    assertThatRun(desk.run(Task.of("Thanks").withConversation("c"))).answered("Hi").askedModel(1);

    assertThat(Json.write(stub.body())).contains("transfer_to_billing");
    stub.body();
    for (String words : List.of("Result: R-77", "Thanks")) {
      assertThat(Json.write(stub.body()))
          .contains(words)
          .doesNotContain("tool_", "function", "holder");
    }
  }
}
