package dev.tenon.workflow;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest extends WorkflowFixture {
  private static final String CALLING = "workflow: {_type: tool_calling_agent, tool_names: [hours]";

  private static ChatModel costly() {
    Message call = Message.assistant("", List.of(ToolCall.of("hours", "{}")));
    return ScriptedModel.saying()
        .then((request, unused) -> ChatReply.of(call, Usage.of(5_000_000, 0)))
        .thenSays("nine");
  }

  @Test
  void tokensAreLimitedUnlessTheFileSaysOtherwise() throws IOException {
    assertThatRun(run(CALLING + "}", costly(), "q")).ended(Status.TOKEN_LIMIT, "max_total_tokens");
    assertThatRun(run(CALLING + ", max_total_tokens: 6000000}", costly(), "q")).answered("nine");
    assertThatRun(
            run(
                CALLING + ", max_total_tokens: none, time_limit: none, tool_timeout: None}",
                costly(),
                "q"))
        .answered("nine");
  }

  @Test
  void anAgentWithNoFileHasTheLimitsAndTheirKeys() {
    Toolset hanging =
        Toolset.of(
            ToolSpec.builder("hours").build(),
            (arguments, context) -> {
              new CountDownLatch(1).await();
              return ToolResult.done();
            });

    assertThatRun(plain(ShopToolset.of(shop)).load().agent().run("q")).ended(Status.TOKEN_LIMIT);
    assertThatRun(plain(hanging).override("workflow.tool_timeout", "20ms").load().agent().run("q"))
        .ended(Status.EFFECT_UNKNOWN, "tool_timeout", "toolTimeout");
  }

  private static WorkflowBuilder plain(Toolset tools) {
    return Workflow.ofAgent("react").tools(new ToolLibrary().add("Shop", tools)).model(costly());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "react_agent, tool_names: [shout]",
        "rewoo_agent, tool_names: [shout]",
        "router_agent, branches: [shout]",
        "chat_completion"
      })
  void anyAgentTakesATimeLimit(String agent) throws IOException {
    ChatModel silent =
        (request, call) -> {
          CompletableFuture<ChatReply> never = new CompletableFuture<>();
          call.cancellation().onCancel(() -> never.cancel(false));
          return never.join();
        };

    assertThatRun(run("workflow: {time_limit: 20ms, _type: " + agent + "}", silent, "q"))
        .ended(Status.TIME_LIMIT, "20 ms", "time_limit", "timeLimit");
  }

  @Test
  void aToolMayBeAllowedToRepeat() throws IOException {
    assertThatRun(polling("}")).ended(Status.REPEATED_CALL, "allow_repeats", "allowRepeats");
    assertThatRun(polling(", allow_repeats: [hours]}")).answered("nine");
    assertThat(warningsOf(from("workflow: {_type: chat_completion, allow_repeats: [hours]}")))
        .singleElement()
        .asString()
        .contains("allow_repeats", "whose model calls the tool");
  }

  private Outcome polling(String more) throws IOException {
    ScriptedModel model = ScriptedModel.saying();
    for (int i = 0; i < 4; i++) {
      model.thenCalls("hours", "{}");
    }
    return run(CALLING + more, model.thenSays("nine"), "q");
  }

  @ParameterizedTest
  @CsvSource({"fail, TOOL_FAILED, 1", "pass_on, ANSWERED, 2", "replan, ANSWERED, 3"})
  void rewooTakesAPolicyOnErrors(String policy, Status status, int asked) throws IOException {
    ScriptedModel model = ScriptedModel.saying("#E1 = broken[tea]", "#E2 = shout[tea]", "done");
    String yaml =
        "workflow: {_type: rewoo_agent, tool_names: [shout, broken], tool_call_max_retries: 1,"
            + " on_tool_error: %s}";

    Outcome outcome = run(yaml.formatted(policy), model, "q");

    assertThat(outcome.status()).isEqualTo(status);
    assertThatRun(outcome).askedModel(asked);
  }

  @ParameterizedTest
  @CsvSource({
    "time_limit: soon, or none",
    "tool_timeout: 0, or none",
    "max_total_tokens: -1, a whole number",
    "max_total_tokens: [1], a list",
    "allow_repeats: [shout], shout is not among",
    "on_tool_error: retry, pass_on"
  })
  void aBadValueIsAnErrorThatNamesItsKey(String option, String words) throws IOException {
    assertThat(
            errorsOf(from("workflow: {_type: rewoo_agent, tool_names: [hours], " + option + "}")))
        .singleElement()
        .asString()
        .contains(option.substring(0, option.indexOf(':')), words);
  }
}
