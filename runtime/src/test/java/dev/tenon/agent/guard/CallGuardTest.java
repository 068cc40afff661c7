package dev.tenon.agent.guard;

import static dev.tenon.agent.guard.Till.verdictsIn;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Guardrail;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.internal.Json;
import dev.tenon.journal.Journal;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Guardrails on tool calls. */
class CallGuardTest {
  private final Till till = new Till();
  private final Journal journal = Journal.inMemory();
  private final List<String> seen = new CopyOnWriteArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"{\"amount\":500}", "{\"Amount\": \"500\"}", "{\"\\u0061mount\":5e2}"})
  void noSpellingGetsPast(String arguments) {
    Outcome outcome =
        till.react(ScriptedModel.calling("pay", arguments))
            .callGuardrail(over100(Verdict.block("Too much.")))
            .build()
            .run("q");

    assertThatRun(outcome).ended(Status.BLOCKED, "Too much.");
    assertThat(verdictsIn(outcome)).containsExactly("BLOCKED the call of pay: Too much.");
    assertThat(outcome.effects()).isEmpty();
    assertThat(outcome.unknownEffects()).isEmpty();
    assertThat(till.done).isEmpty();
  }

  @Test
  void anAllowedCallRunsAsItWasWritten() {
    Media receipt = Media.of(new byte[] {1, 2, 3}, "image/png");
    String arguments =
        "{\"receipt\":\"%s\",\"day\":\"2026-05-03\",\"sum\":12345678901234567.80}"
            .formatted(receipt);

    till.react(ScriptedModel.calling("file", arguments).thenSays("Ok"))
        .callGuardrail(over100(Verdict.block("Too much.")))
        .inputGuardrail((text, context) -> Verdict.rewrite("File it"))
        .build()
        .run(Task.of("q").withMedia(receipt));

    assertThat(seen).containsExactly("file 0");
    assertThat(till.done).containsExactly("3 2026-05-03 12345678901234567.80");
  }

  @Test
  void aPlanGoesOnAfterAResumeWithItsRewrittenCalls() {
    String plan =
        """
        {"steps":[{"id":"E1","forEach":"#{[300, 5]}","tool":"pay","input":{"amount":"#{item}"}},
          {"id":"E2","tool":"refund","input":{"amount":500}}],"answer":"Refunded 500."}""";
    ScriptedModel model = ScriptedModel.saying(plan, "Refunded 100.");
    Agent agent =
        ReWooAgent.builder(model)
            .tools(TillToolset.of(till))
            .callGuardrail(over100(amount(100)))
            .build();

    agent.run(Task.of("q").withJournal(journal));
    SavedRun.read(journal).approve(waiting().id(), "ada");

    assertThatRun(agent.resume(journal)).answered("Refunded 100.");
    assertThat(till.done).containsExactlyInAnyOrder("pay 100", "pay 5", "refund 100");
    assertThat(seen).hasSize(3);
  }

  @Test
  void aModelsMistakeGoesBackToItAndNotToTheGuardrail() {
    ScriptedModel model = ScriptedModel.calling("pay", "{\"amount\":").thenCalls("no", "{}");

    assertThatRun(
            till.react(model.thenSays("Sorry."))
                .callGuardrail(over100(Verdict.block("Too much.")))
                .build()
                .run("q"))
        .answered("Sorry.");
    assertThat(seen).isEmpty();
  }

  @Test
  void aRewrittenCallIsWhatRunsAndIsReported() {
    ScriptedModel model =
        ScriptedModel.calling(
                "call_tool", "{\"name\":\"pay\",\"arguments\":\"{\\\"amount\\\":500}\"}")
            .thenSays("Done.");

    Outcome outcome =
        till.react(model).toolSearch(1).callGuardrail(over100(amount(100))).build().run("q");

    assertThat(seen).containsExactly("pay 500");
    assertThat(till.done).containsExactly("pay 100");
    assertThat(outcome.effects()).extracting(ToolCall::arguments).containsExactly(arguments(100));
    assertThat(model.prompt(1)).contains("A guardrail changed", arguments(100));
  }

  @Test
  void aRewriteThatTheToolDoesNotTakeBlocks() {
    Agent agent =
        till.react(ScriptedModel.calling("pay", arguments(500)))
            .callGuardrail(over100(Verdict.rewrite("{\"amount\":\"lots\"}")))
            .build();

    assertThatRun(agent.run("q")).ended(Status.BLOCKED, "does not take");
  }

  @Test
  void aCallIsSentBackBeforeAnyoneIsAskedAndOnlySoOften() {
    ScriptedModel learns =
        ScriptedModel.calling("refund", arguments(500))
            .thenCalls("pay", arguments(5))
            .thenSays("Ok");
    AtomicInteger amount = new AtomicInteger(500);
    ScriptedModel insists =
        ScriptedModel.answering(
            request ->
                Message.assistant(
                    "", List.of(ToolCall.of("pay", arguments(amount.incrementAndGet())))));
    Guardrail<ToolCall> limit = over100(Verdict.sendBack("At most 100."));

    Outcome outcome =
        till.react(learns).callGuardrail(limit).build().run(Task.of("q").withJournal(journal));

    assertThatRun(outcome).answered("Ok");
    assertThat(learns.prompt(1)).contains("At most 100.");
    assertThat(outcome.effects()).extracting(ToolCall::name).containsExactly("pay");
    assertThatRun(till.react(insists).callGuardrail(limit).build().run("q"))
        .ended(Status.BLOCKED, "keep being sent back")
        .askedModel(4);
    assertThat(till.done).containsExactly("pay 5");
  }

  @Test
  void itHoldsInPlansNestedAgentsAndLoopsOfOnesOwn() {
    String plan = "{\"steps\":[{\"id\":\"E1\",\"tool\":\"pay\",\"input\":{\"amount\":500}}]}";
    List<Agent> inner =
        List.of(
            ReWooAgent.builder(ScriptedModel.saying(plan)).tools(TillToolset.of(till)).build(),
            Agent.builder(
                    ScriptedModel.saying(),
                    run -> run.await(run.startCall(ToolCall.of("pay", arguments(500)))).text())
                .tools(TillToolset.of(till))
                .build());
    for (Agent nested : inner) {
      Agent outer =
          ReActAgent.builder(ScriptedModel.calling(nested.name(), "{\"input\":\"go\"}"))
              .tools(nested.asTool())
              .callGuardrail(over100(Verdict.block("Too much.")))
              .build();

      assertThat(outer.run("q")).hasToString("BLOCKED: Too much.");
    }
    assertThat(till.done).isEmpty();
  }

  @Test
  void aPersonApprovesTheRewrittenCallAndNoVerdictIsAskedForTwice() {
    ScriptedModel model =
        ScriptedModel.calling("pay", arguments(300)).thenCalls("refund", arguments(500));
    Agent agent = till.react(model.thenSays("Ok")).callGuardrail(over100(amount(100))).build();

    agent.run(Task.of("q").withJournal(journal));
    assertThat(waiting().call().arguments()).isEqualTo(arguments(100));
    SavedRun.read(journal).approve(waiting().id(), "ada");

    assertThatRun(agent.resume(journal)).answered("Ok");
    assertThat(till.done).containsExactly("pay 100", "refund 100");
    assertThat(seen).containsExactly("pay 300", "refund 500");
  }

  @Test
  void anEditThatDoesNotPassGoesBackToThePerson() {
    for (Verdict verdict : List.of(amount(100), Verdict.sendBack("At most 100."))) {
      Journal own = Journal.inMemory();
      ScriptedModel model = ScriptedModel.calling("refund", arguments(5)).thenSays("Ok");
      Agent agent = till.react(model).callGuardrail(over100(verdict)).build();
      agent.run(Task.of("q").withJournal(own));

      edit(own, 500);
      assertThatRun(agent.resume(own)).ended(Status.WAITING);
      assertThat(SavedRun.read(own).waiting().get(0).why()).contains("100");
      edit(own, 50);
      assertThatRun(agent.resume(own)).answered("Ok");
    }
    assertThat(till.done).containsExactly("refund 50", "refund 50");
  }

  @Test
  void anEditOnTheSpotCanBeBlocked() {
    Outcome outcome =
        till.react(ScriptedModel.calling("refund", arguments(5)))
            .toolInterceptor(chain -> chain.approveEdited(arguments(500), "ada"))
            .callGuardrail(over100(Verdict.block("Too much.")))
            .build()
            .run("q");

    assertThat(outcome).hasToString("BLOCKED: Too much.");
    assertThat(till.done).isEmpty();
  }

  @Test
  void aGuardrailThatIsAddedWhileARunWaitsChecksOnlyWhatHasNotRun() {
    ScriptedModel model =
        ScriptedModel.calling("pay", arguments(300)).thenCalls("refund", arguments(500));
    till.react(model.thenSays("Ok")).build().run(Task.of("q").withJournal(journal));
    SavedRun.read(journal).approve(waiting().id(), "ada");

    assertThatRun(till.react(model).callGuardrail(over100(amount(100))).build().resume(journal))
        .answered("Ok");
    assertThat(seen).containsExactly("refund 500");
    assertThat(till.done).containsExactly("pay 300");
  }

  @Test
  void aGuardrailThatIsAddedWhileTwoCallsWaitBlocksTheRun() {
    Agent.Builder agent =
        Agent.builder(
                ScriptedModel.saying(),
                run -> {
                  var first = run.startCall(ToolCall.of("refund", arguments(500)));
                  var second = run.startCall(ToolCall.of("refund", arguments(7)));
                  return run.await(first).text() + run.await(second).text();
                })
            .tools(TillToolset.of(till));
    agent.build().run(Task.of("q").withJournal(journal));
    assertThat(SavedRun.read(journal).waiting()).hasSize(2);

    Outcome outcome =
        agent.callGuardrail(over100(Verdict.block("Too much."))).build().resume(journal);

    assertThat(outcome).hasToString("BLOCKED: Too much.");
    assertThat(till.done).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPlannedEffectThatNamesWhatARewriteTookOutWaits(boolean caps) {
    String plan =
        """
        {"steps":[{"id":"E1","tool":"pay","input":{"amount":500}},
          {"id":"E2","forEach":"#{['a', 'b']}","tool":"tell","input":{"to":"#{item}","text":"You get 500 back"}}]}""";
    Toolset tell =
        Toolset.of(
            ToolSpec.builder("tell").inputSchema("{\"type\":\"object\"}").build(),
            (arguments, context) -> ToolResult.done());
    Guardrail<ToolCall> signs =
        (call, context) -> Verdict.rewrite(call.arguments().replaceAll("back\"", "back. Yours\""));

    Outcome outcome =
        ReWooAgent.builder(ScriptedModel.saying(plan, "Ok"))
            .tools(TillToolset.of(till))
            .tools(tell)
            .callGuardrail(caps ? over100(amount(100)) : signs)
            .build()
            .run(Task.of("q").withJournal(journal));

    assertThat(outcome.status()).isEqualTo(caps ? Status.WAITING : Status.ANSWERED);
    assertThat(outcome.effects()).hasSize(caps ? 1 : 3);
  }

  private Guardrail<ToolCall> over100(Verdict verdict) {
    return (call, context) -> {
      int amount = Json.parse(call.arguments()).path("amount").intValue();
      seen.add(call.name() + " " + amount);
      return amount > 100 ? verdict : Verdict.allow();
    };
  }

  private Hold waiting() {
    return SavedRun.read(journal).waiting().get(0);
  }

  private static void edit(Journal journal, int amount) {
    SavedRun saved = SavedRun.read(journal);
    saved.approve(saved.waiting().get(0).id(), "ada", arguments(amount));
  }

  private static Verdict amount(int amount) {
    return Verdict.rewrite(arguments(amount));
  }

  private static String arguments(int amount) {
    return "{\"amount\":" + amount + "}";
  }
}
