package dev.tenon.agent;

import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.fixtures.Fixtures.plan;
import static dev.tenon.fixtures.Fixtures.tool;
import static dev.tenon.fixtures.Fixtures.writing;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.annotations.Param;
import dev.tenon.annotations.Tool;
import dev.tenon.fixtures.Account;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An error that comes after an effect does not lead to that effect a second time. */
class FailedAfterEffectTest {
  private final Till till = new Till();
  private final Toolset unwritable = FailedAfterEffectTest_TillToolset.of(till);

  static final class Till {
    final List<Integer> paid = new CopyOnWriteArrayList<>();

    @Tool("Pays, and returns a list that holds itself.")
    List<Object> pay(@Param("How much.") int amount) {
      paid.add(amount);
      List<Object> receipt = new ArrayList<>();
      receipt.add(receipt);
      return receipt;
    }
  }

  @Test
  void aNewPlanDoesNotPayAgainForAResultThatCannotBeWritten() {
    ScriptedModel model =
        ScriptedModel.saying(plan("pay {'amount':5}"), plan("pay {'amount':5.0}"), plan(), "done");

    ReWooAgent.builder(model).tools(unwritable).onToolError(OnToolError.REPLAN).build().run("q");

    assertThat(model.prompt(1)).contains("did run");
    assertThat(till.paid).containsExactly(5);
  }

  @Test
  void norDoesAModelThoughItMayPayAnotherAmount() {
    ScriptedModel model =
        ScriptedModel.calling("pay", "{\"amount\":5}")
            .thenCalls("pay", "{\"amount\":6}")
            .thenCalls("pay", "{\"amount\":\"5\"}")
            .thenSays("done");

    Outcome outcome = ReActAgent.builder(model).tools(unwritable).build().run("q");

    assertThatRun(outcome).answered("done");
    assertThat(till.paid).containsExactly(5, 6);
    assertThat(outcome.effects()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"pay, 1", "balance, 2"})
  void aNestedAgentIsAskedAgainOnlyIfItHadNoEffect(String tool, int times) {
    Account account = new Account();
    ScriptedModel failing =
        ScriptedModel.calling(tool, "{}")
            .thenFails(ModelException.Kind.UNAVAILABLE, "down")
            .thenCalls(tool, "{}")
            .thenSays("ok");
    Agent inner =
        ReActAgent.builder(failing).name("inner").description("Pays.").tools(account.tools).build();
    String input = "{\"input\":\"q\"}";
    ScriptedModel model =
        ScriptedModel.calling("inner", input).thenCalls("inner", input).thenSays("done");

    assertThatRun(ReActAgent.builder(model).tools(inner.asTool()).build().run("q"))
        .answered("done");
    assertThat(account.log).hasSize(times);
    assertThat(lastText(model.requests().get(1)).contains("had already called pay"))
        .isEqualTo(tool.equals("pay"));
  }

  @Test
  void aRetryThatIsRefusedDoesNotHideTheAttemptThatRan() {
    AtomicInteger attempts = new AtomicInteger();
    Toolset pay =
        tool(writing("pay").idempotent(true), () -> "paid")
            .withInterceptor(
                chain ->
                    attempts.incrementAndGet() == 1
                        ? ToolResult.error(Failure.TIMED_OUT, "No reply.")
                        : ToolResult.error(Failure.REFUSED, "Still busy."));

    Outcome outcome =
        ReActAgent.builder(ScriptedModel.calling("pay", "{}"))
            .tools(pay)
            .toolAttempts(2)
            .build()
            .run("q");

    assertThatRun(outcome).ended(Status.EFFECT_UNKNOWN, "No reply.");
    assertThat(attempts).hasValue(2);
    assertThat(outcome.effects()).extracting(ToolCall::name).containsExactly("pay");
  }
}
