package dev.tenon.agent;

import static dev.tenon.fixtures.Fixtures.calls;
import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.fixtures.Fixtures.meet;
import static dev.tenon.fixtures.Fixtures.reading;
import static dev.tenon.fixtures.Fixtures.tool;
import static dev.tenon.fixtures.Fixtures.writing;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.compose.ParallelAgent;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.fixtures.Shop;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NestingTest {
  private final Shop shop = new Shop();

  /** Calls its one tool, and answers with the result. */
  private static Agent relay(String name, Toolset tools, String arguments) {
    ToolCall call = ToolCall.of(tools.specs().get(0).name(), arguments);
    ChatModel model =
        ScriptedModel.answering(
            request ->
                request.messages().size() == 2
                    ? Message.assistant("", List.of(call))
                    : Message.assistant(lastText(request)));
    return ReActAgent.builder(model).name(name).tools(tools).build();
  }

  private static ScriptedModel callingTwice(String tool) {
    return ScriptedModel.saying()
        .thenCalls(List.of(ToolCall.of(tool, "\"a\""), ToolCall.of(tool, "\"b\"")))
        .thenSays("done");
  }

  @Test
  void oneAgentRunsTwiceAtOnceUnderDistinctPaths() {
    CountDownLatch met = new CountDownLatch(2);
    Agent research = relay("research", tool(reading("meet"), () -> meet(met)), "{}");

    Outcome outcome =
        ReActAgent.builder(callingTwice("research")).tools(research.asTool()).build().run("q");

    assertThatRun(outcome).answered("done").askedModel(6);
    assertThat(outcome.events(Event.ToolEnded.class))
        .hasSize(4)
        .allMatch(ended -> ended.result().text().equals("ok"));
    assertThat(outcome.events(Event.Ended.class)).extracting(Event::path).doesNotHaveDuplicates();
  }

  @Test
  void nestedAgentsCannotDeadlockOnOnePermit() {
    Agent deep =
        relay(
            "middle",
            relay("inner", tool(writing("leaf").sequential(true), () -> "leaf"), "{}").asTool(),
            "\"q\"");

    assertThatRun(
            ReActAgent.builder(callingTwice("middle"))
                .tools(deep.asTool())
                .maxConcurrentCalls(1)
                .build()
                .run("q"))
        .answered("done")
        .askedModel(10);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aToolThatRunsAnAgentWithItsContextNestsIt(boolean onCallerThread) {
    Agent inner = relay("inner", tool(writing("leaf").sequential(true), () -> "leaf"), "{}");
    Toolset outer =
        Toolset.of(
            writing("outer").sequential(true).build(),
            (arguments, context) ->
                ToolResult.ofText(inner.run(Task.of("q").withContext(context)).text()));
    ReActAgent.Builder agent =
        ReActAgent.builder(ScriptedModel.saying().thenCalls(calls("outer")).thenSays("done"))
            .tools(outer)
            .maxConcurrentCalls(1);

    Outcome outcome = (onCallerThread ? agent.toolsOnCallerThread() : agent).build().run("q");

    assertThat(outcome.events(Event.ToolEnded.class))
        .extracting(Event::path)
        .containsExactly("react/outer-1/inner-1/leaf-1", "react/outer-1");
    assertThat(outcome.usage()).isEqualTo(Usage.of(40, 20));
  }

  @Test
  void aFilterHoldsInNestedAgents() {
    Agent inner = relay("inner", shop.tools.filter(tool -> tool.name().equals("send")), "\"x\"");

    relay("outer", inner.asTool(), "\"q\"")
        .run(Task.of("q").withToolFilter(tool -> !tool.name().equals("send")))
        .text();

    assertThat(shop.log).isEmpty();
  }

  @Test
  void aSequenceFeedsEachStageAndStopsAtAFailure() {
    Agent search = Agent.ofTool(shop.tools, "search");

    assertThatRun(SequentialAgent.builder().then(search).then(search).build().run("tea"))
        .answered("found found tea");
    assertThatRun(
            SequentialAgent.builder()
                .then(Agent.ofTool(shop.tools, "broken"))
                .then(search)
                .build()
                .run("why"))
        .ended(Status.TOOL_FAILED, "why")
        .neverCalled("search");
  }

  @Test
  void parallelBranchesOverlapAndKeepTheirOrder() {
    CountDownLatch met = new CountDownLatch(2);
    Toolset meet = tool(writing("meet"), () -> meet(met));

    assertThatRun(
            ParallelAgent.builder()
                .branch(relay("b", meet, "{}"))
                .branch(relay("a", meet, "{}"))
                .build()
                .run("q"))
        .answered("b:\nok\n\na:\nok");
  }

  @Test
  void aFailedBranchFailsTheRunOrIsReported() {
    Agent broken = Agent.ofTool(shop.tools, "broken");
    ParallelAgent.Builder both =
        ParallelAgent.builder().branch(Agent.ofTool(shop.tools, "echo")).branch(broken);

    assertThatRun(both.build().run("x")).ended(Status.TOOL_FAILED);
    assertThatRun(both.reportFailures().build().run("x"))
        .answered("echo:\nx\n\nbroken:\nERROR: TOOL_FAILED: broken failed: x");
    assertThatRun(ParallelAgent.builder().branch(broken).reportFailures().build().run("x"))
        .ended(Status.TOOL_FAILED);
  }
}
